head_pred(eastbound,1).
type(eastbound,(train,)).

body_pred(has_car,2).
type(has_car,(train,car)).
body_pred(short,1).
type(short,(car,)).
body_pred(long,1).
type(long,(car,)).
body_pred(open,1).
type(open,(car,)).
body_pred(closed,1).
type(closed,(car,)).
body_pred(has_load,2).
type(has_load,(car,load)).
body_pred(circle,1).
type(circle,(load,)).
body_pred(triangle,1).
type(triangle,(load,)).
body_pred(square,1).
type(square,(load,)).

% A clause is about one train.
:- clause(C), #count{V : var_type(C,V,train)} != 1.
