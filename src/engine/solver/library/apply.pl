% Higher-order predicates, and lambda expressions.

maplist(G, Xs) :- '$map'(Xs, G).
maplist(G, Xs, Ys) :- '$map'(Xs, Ys, G).
maplist(G, Xs, Ys, Zs) :- '$map'(Xs, Ys, Zs, G).
maplist(G, Xs, Ys, Zs, Ws) :- '$map'(Xs, Ys, Zs, Ws, G).
'$map'([], _).
'$map'([X|Xs], G) :- call(G, X), '$map'(Xs, G).
'$map'([], [], _).
'$map'([X|Xs], [Y|Ys], G) :- call(G, X, Y), '$map'(Xs, Ys, G).
'$map'([], [], [], _).
'$map'([X|Xs], [Y|Ys], [Z|Zs], G) :- call(G, X, Y, Z), '$map'(Xs, Ys, Zs, G).
'$map'([], [], [], [], _).
'$map'([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], G) :- call(G, X, Y, Z, W), '$map'(Xs, Ys, Zs, Ws, G).
foldl(G, Xs, Start, End) :- '$fold'(Xs, G, Start, End).
'$fold'([], _, End, End).
'$fold'([X|Xs], G, Start, End) :- call(G, X, Start, Next), '$fold'(Xs, G, Next, End).
include(G, List, Kept) :- '$partition'(List, G, Kept, _).
exclude(G, List, Kept) :- '$partition'(List, G, _, Kept).
partition(G, List, In, Out) :- '$partition'(List, G, In, Out).
'$partition'([], _, [], []).
'$partition'([X|Xs], G, In, Out) :-
    ( call(G, X) -> In = [X|Ins], Out = Outs ; In = Ins, Out = [X|Outs] ),
    '$partition'(Xs, G, Ins, Outs).
partition(G, List, Less, Equal, Greater) :- '$partition'(List, G, Less, Equal, Greater).
'$partition'([], _, [], [], []).
'$partition'([X|Xs], G, Ls, Es, Gs) :-
    call(G, X, Order),
    (   Order == (<) -> Ls = [X|More], '$partition'(Xs, G, More, Es, Gs)
    ;   Order == (=) -> Es = [X|More], '$partition'(Xs, G, Ls, More, Gs)
    ;   Order == (>) -> Gs = [X|More], '$partition'(Xs, G, Ls, Es, More)
    ;   domain_error(oneof([<, =, >]), Order)
    ).
foldl(G, Xs, Ys, Start, End) :- '$fold'(Xs, Ys, G, Start, End).
'$fold'([], [], _, End, End).
'$fold'([X|Xs], [Y|Ys], G, Start, End) :- call(G, X, Y, Start, Next), '$fold'(Xs, Ys, G, Next, End).
convlist(G, Xs, Ys) :- '$convert'(Xs, Ys, G).
'$convert'([], [], _).
'$convert'([X|Xs], Ys, G) :- ( call(G, X, Y) -> Ys = [Y|More] ; Ys = More ), '$convert'(Xs, More, G).

predsort(G, List, Sorted) :- length(List, N), '$predsort'(N, G, List, _, Found), !, Sorted = Found.
'$predsort'(0, _, Rest, Rest, []) :- !.
'$predsort'(1, _, [X|Rest], Rest, [X]) :- !.
'$predsort'(N, G, List, Rest, Sorted) :-
    Half is N // 2, Others is N - Half,
    '$predsort'(Half, G, List, Middle, Xs), '$predsort'(Others, G, Middle, Rest, Ys), '$merge'(Xs, Ys, G, Sorted).
'$merge'([], Ys, _, Ys) :- !.
'$merge'(Xs, [], _, Xs) :- !.
'$merge'([X|Xs], [Y|Ys], G, Merged) :-
    call(G, Order, X, Y), !,
    (   Order = (<) -> Merged = [X|More], '$merge'(Xs, [Y|Ys], G, More)
    ;   Order = (=) -> '$merge'([X|Xs], Ys, G, Merged)
    ;   Order = (>), Merged = [Y|More], '$merge'([X|Xs], Ys, G, More)
    ).

'>>'(Parameters, G) :- '$lambda'(Parameters, G, []).
'>>'(Parameters, G, A) :- '$lambda'(Parameters, G, [A]).
'>>'(Parameters, G, A, B) :- '$lambda'(Parameters, G, [A, B]).
'>>'(Parameters, G, A, B, C) :- '$lambda'(Parameters, G, [A, B, C]).
'>>'(Parameters, G, A, B, C, D) :- '$lambda'(Parameters, G, [A, B, C, D]).
'$lambda'(Written, Body, Args) :-
    (   nonvar(Written), Written = Free/_ -> copy_term(Written-Body, Free/Parameters-G)
    ;   copy_term(Written-Body, Parameters-G)
    ),
    '$must_be_list'(Parameters),
    (   length(Parameters, Wanted), length(Args, Given), Wanted > Given
    ->  domain_error(lambda_parameters, Written>>(user:Body))
    ;   append(Parameters, Extra, Args), apply(G, Extra)
    ).
