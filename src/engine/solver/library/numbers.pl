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
'$must_be_natural'(X) :- '$must_be_integer'(X), ( X >= 0 -> true ; '$error'(domain_error(not_less_than_zero, X)) ).

plus(X, Y, Z) :-
    '$may_be_integer'(X), '$may_be_integer'(Y), '$may_be_integer'(Z),
    ( var(X) -> X is Z - Y ; var(Y) -> Y is Z - X ; Z is X + Y ).
divmod(X, Y, Quotient, Remainder) :- Quotient is X div Y, Remainder is X mod Y.
'$may_be_integer'(X) :- ( var(X) -> true ; '$must_be_integer'(X) ).

between(Low, Limit, X) :-
    '$must_be_integer'(Low),
    ( integer(Limit) -> High = Limit ; ( Limit == inf ; Limit == infinite ) -> High = inf ; '$must_be_integer'(Limit) ),
    ( var(X) -> Low =< High, '$count_up'(Low, High, X) ; '$must_be_integer'(X), X >= Low, X =< High ).
'$count_up'(Low, High, X) :- ( Low =:= High -> X = Low ; ( X = Low ; Next is Low + 1, '$count_up'(Next, High, X) ) ).

X #= Y :- ( ground(Y) -> '$fd'(Y, N), '$solve'(X, N) ; '$fd'(X, N), '$solve'(Y, N) ).
X #\= Y :- '$fd'(X, A), '$fd'(Y, B), A =\= B.
X #< Y :- '$fd'(X, A), '$fd'(Y, B), A < B.
X #> Y :- '$fd'(X, A), '$fd'(Y, B), A > B.
X #=< Y :- '$fd'(X, A), '$fd'(Y, B), A =< B.
X #>= Y :- '$fd'(X, A), '$fd'(Y, B), A >= B.
X in Domain :- '$fd'(X, N), '$within'(Domain, N).
Xs ins Domain :- '$must_be_list'(Xs), '$fd_all'(Xs, Ns), \+ ( member(N, Ns), \+ '$within'(Domain, N) ).
label(Xs) :- '$must_be_list'(Xs), ( member(X, Xs), '$must_be_integer'(X), fail ; true ).

'$within'(Domain, N) :-
    (   \+ ground(Domain) -> '$error'(instantiation_error)
    ;   Domain = Low..High -> ( Low == inf -> true ; N >= Low ), ( High == sup -> true ; N =< High )
    ;   Domain = A \/ B -> ( '$within'(A, N) -> true ; '$within'(B, N) )
    ;   N =:= Domain
    ).

'$fd'(E, N) :-
    (   integer(E) -> N = E
    ;   var(E) -> '$give_up'('the constraint would have to wait for a value')
    ;   E = A + B -> '$fd'(A, X), '$fd'(B, Y), N is X + Y
    ;   E = A - B -> '$fd'(A, X), '$fd'(B, Y), N is X - Y
    ;   E =.. [F|Args], length(Args, Arity), '$fd_function'(F, Arity)
    ->  '$fd_all'(Args, Ns), Known =.. [F|Ns], catch(N is Known, error(_, _), fail), integer(N)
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
