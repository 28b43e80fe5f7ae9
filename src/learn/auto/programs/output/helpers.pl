% The primitives that SWI-Prolog's library lacks. A theory that uses one gets its clauses.

product(List, Product) :- product(List, 1, Product).
product([], Product, Product).
product([X|Xs], SoFar, Product) :- Next is SoFar * X, product(Xs, Next, Product).

occurrences(X, List, Count) :- include(==(X), List, Copies), length(Copies, Count).

position(X, [X|_], 1).
position(X, [Y|Ys], N) :- X \= Y, position(X, Ys, M), N is M + 1.

take(0, _, []).
take(N, [], []) :- N > 0.
take(N, [X|Xs], [X|Ys]) :- N > 0, M is N - 1, take(M, Xs, Ys).

drop(0, Xs, Xs).
drop(N, [], []) :- N > 0.
drop(N, [_|Xs], Ys) :- N > 0, M is N - 1, drop(M, Xs, Ys).

take_last(N, List, Last) :- reverse(List, Reversed), take(N, Reversed, First), reverse(First, Last).

drop_last(N, List, First) :- reverse(List, Reversed), drop(N, Reversed, Rest), reverse(Rest, First).

delete_first(_, [], []).
delete_first(X, [X|Xs], Xs).
delete_first(X, [Y|Ys], [Y|Zs]) :- X \= Y, delete_first(X, Ys, Zs).

replicate(0, _, []).
replicate(N, X, [X|Xs]) :- N > 0, M is N - 1, replicate(M, X, Xs).

runs([], []).
runs([X], [[X]]).
runs([X, X|Xs], [[X|Run]|Runs]) :- runs([X|Xs], [Run|Runs]).
runs([X, Y|Xs], [[X]|Runs]) :- X \= Y, runs([Y|Xs], Runs).

successor_sum(Zero, N, N) :- atomic(Zero).
successor_sum(s(M), N, s(Sum)) :- successor_sum(M, N, Sum).

sorted_values(Pairs, Values) :- keysort(Pairs, Sorted), pairs_values(Sorted, Values).
