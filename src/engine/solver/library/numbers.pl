% Arithmetic relations, and CLP(FD)'s comparisons where at most one value is unknown.
:- use_module(library(clpfd)).

X is Y :- X is Y.
X < Y :- X < Y.
X > Y :- X > Y.
X =< Y :- X =< Y.
X >= Y :- X >= Y.
X =:= Y :- X =:= Y.
X =\= Y :- X =\= Y.

succ(X, Y) :-
    (   var(X) -> '$must_be_natural'(Y), Y > 0, X is Y - 1
    ;   '$must_be_natural'(X), ( var(Y) -> true ; '$must_be_natural'(Y) ), Y is X + 1
    ).
'$must_be_natural'(X) :- '$must_be_integer'(X), ( X >= 0 -> true ; '$error'(type_error(not_less_than_zero, X)) ).

plus(X, Y, Z) :- ( var(X) -> X is Z - Y ; var(Y) -> Y is Z - X ; Z is X + Y ).

between(Low, High, X) :-
    '$must_be_integer'(Low),
    ( ( High == inf ; High == infinite ) -> true ; '$must_be_integer'(High) ),
    ( var(X) -> Low =< High, '$count_up'(Low, High, X) ; '$must_be_integer'(X), X >= Low, X =< High ).
'$count_up'(Low, High, X) :- ( Low =:= High -> X = Low ; ( X = Low ; Next is Low + 1, '$count_up'(Next, High, X) ) ).

X #= Y :- ( ground(Y) -> '$fd'(Y, N), '$solve'(X, N) ; '$fd'(X, N), '$solve'(Y, N) ).
X #\= Y :- '$fd'(X, A), '$fd'(Y, B), A =\= B.
X #< Y :- '$fd'(X, A), '$fd'(Y, B), A < B.
X #> Y :- '$fd'(X, A), '$fd'(Y, B), A > B.
X #=< Y :- '$fd'(X, A), '$fd'(Y, B), A =< B.
X #>= Y :- '$fd'(X, A), '$fd'(Y, B), A >= B.

'$fd'(E, N) :-
    (   integer(E) -> N = E
    ;   var(E) -> '$give_up'('the constraint would have to wait for a value')
    ;   E =.. [F|Args], length(Args, Arity), '$fd_function'(F, Arity)
    ->  '$fd_all'(Args, Ns), Known =.. [F|Ns], catch(N is Known, error(evaluation_error(_), _), fail)
    ;   '$error'(domain_error(clpfd_expression, E))
    ).
'$fd_all'([], []).
'$fd_all'([E|Es], [N|Ns]) :- '$fd'(E, N), '$fd_all'(Es, Ns).
'$fd_function'(F, 1) :- memberchk(F, [-, abs]).
'$fd_function'(F, 2) :- memberchk(F, [+, -, *, //, div, mod, rem, min, max, ^]).

% Undoes one operation at a time, until the unknown stands alone.
'$solve'(E, N) :- var(E), !, E = N.
'$solve'(A + B, N) :- ground(B), !, '$fd'(B, K), M is N - K, '$solve'(A, M).
'$solve'(A + B, N) :- ground(A), !, '$solve'(B + A, N).
'$solve'(A - B, N) :- ground(B), !, '$fd'(B, K), M is N + K, '$solve'(A, M).
'$solve'(A - B, N) :- ground(A), !, '$fd'(A, K), M is K - N, '$solve'(B, M).
'$solve'(-A, N) :- !, M is -N, '$solve'(A, M).
'$solve'(A * B, N) :- ground(B), '$fd'(B, K), K =\= 0, !, N mod K =:= 0, M is N // K, '$solve'(A, M).
'$solve'(A * B, N) :- ground(A), \+ ground(B), !, '$solve'(B * A, N).
'$solve'(E, N) :- '$fd'(E, N).
