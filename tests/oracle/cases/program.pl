:- use_module(library(clpfd)).
:- dynamic empty/1.
:- table path/2, risky/1.

age(ann, 30). age(bob, 25). age(cat, 30). age(dan, 4.5).
likes(ann, X, X). likes(bob, _, tea). likes(cat, Y, Y).
add(X, Y, Z) :- Z is X + Y.
add(W, X, Y, Z) :- Z is W + X + Y.
many(_, _, _, _, _, _, _, _, _, last).
big(X) :- X > 2.
half(X, Y) :- 0 is X mod 2, Y is X // 2.
by_length(Order, A, B) :- atom_length(A, M), atom_length(B, N), compare(Order, M, N).
digit([D|S], S) :- integer(D).

edge(a, b). edge(b, c). edge(c, a).
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
risky(X) :- member(X, [1, 2]), ( X > 1 -> throw(oops) ; true ).

% This replaces the library's, which goes on using its own.
same_length(_, mine).

put(Key, Old, New) :- put_assoc(Key, Old, Key, New).

text("ab").
:- set_prolog_flag(double_quotes, codes).
text("ab").
:- set_prolog_flag(double_quotes, chars).
text("ab").
:- set_prolog_flag(double_quotes, atom).
text("ab").
:- set_prolog_flag(double_quotes, string).
:- op(700, xfx, likes), op(200, yf, ++), op(200, xfy, 'B c'), op(0, xfx, is), op(700, xfx, is).
text(a likes b ++ ++).
text(a 'B c' b).
