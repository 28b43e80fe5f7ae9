first([X|_], X).

ordered([], []).
ordered([X|Xs], Sorted) :- ordered(Xs, Rest), put_in_order(Rest, X, Sorted).

put_in_order([], X, [X]).
put_in_order([Y|Ys], X, [X,Y|Ys]) :- X =< Y, !.
put_in_order([Y|Ys], X, [Y|Zs]) :- put_in_order(Ys, X, Zs).

reversed([], []).
reversed([X|Xs], Reversed) :- reversed(Xs, Rest), joined(Rest, [X], Reversed).

joined([], Ys, Ys).
joined([X|Xs], Ys, [X|Zs]) :- joined(Xs, Ys, Zs).

total([], 0).
total([X|Xs], Total) :- total(Xs, Rest), Total is Rest + X.

even(N) :- N mod 2 =:= 0.

prime(N) :- N > 1, no_divisor_from(2, N).

no_divisor_from(D, N) :- D * D > N, !.
no_divisor_from(D, N) :- N mod D =\= 0, Next is D + 1, no_divisor_from(Next, N).

collatz_steps(N, 0) :- N =< 1, !.
collatz_steps(N, Steps) :-
    ( even(N) -> Next is N // 2 ; Next is 3 * N + 1 ),
    collatz_steps(Next, Rest),
    Steps is Rest + 1.

