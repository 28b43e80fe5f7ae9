%! task
pos(sign(4,positive)). pos(sign(-5,negative)). pos(sign(-3,negative)). pos(sign(-7,negative)). pos(sign(8,positive)).
pos(sign(-1,negative)). pos(sign(2,positive)). pos(sign(3,positive)). pos(sign(-9,negative)). pos(sign(-4,negative)).
pos(sign(1,positive)). pos(sign(9,positive)). pos(sign(5,positive)). pos(sign(7,positive)). pos(sign(6,positive)).
pos(sign(-2,negative)). pos(sign(0,zero)). pos(sign(-8,negative)). pos(sign(-6,negative)).
%! answer
sign(X, S) :- ( X < 0 -> S = negative ; X =:= 0 -> S = zero ; S = positive ).
%! unseen facts
%! unseen examples
gives(sign(5,Out), Out, positive). gives(sign(3,Out), Out, positive). gives(sign(-2,Out), Out, negative).
gives(sign(-3,Out), Out, negative). gives(sign(1,Out), Out, positive). gives(sign(4,Out), Out, positive).
gives(sign(0,Out), Out, zero). gives(sign(-7,Out), Out, negative). gives(sign(-4,Out), Out, negative).
gives(sign(-9,Out), Out, negative). gives(sign(6,Out), Out, positive). gives(sign(-8,Out), Out, negative).
gives(sign(8,Out), Out, positive). gives(sign(7,Out), Out, positive). gives(sign(9,Out), Out, positive).
gives(sign(2,Out), Out, positive). gives(sign(-5,Out), Out, negative). gives(sign(-1,Out), Out, negative).
gives(sign(-6,Out), Out, negative).
