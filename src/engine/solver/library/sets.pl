% Pairs, ordered sets and association lists.

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values), pairs_keys_values(Flipped, Values, Keys), keysort(Flipped, Transposed).
map_list_to_pairs(G, Values, Pairs) :- maplist(G, Values, Keys), pairs_keys_values(Pairs, Keys, Values).
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    '$group'(Pairs, Key, Values, Rest), group_pairs_by_key(Rest, Groups).
'$group'([Other-Value|Pairs], Key, [Value|Values], Rest) :- Other == Key, !, '$group'(Pairs, Key, Values, Rest).
'$group'(Rest, _, [], Rest).

list_to_ord_set(List, Set) :- sort(List, Set).
is_ordset(List) :- is_list(List), sort(List, Sorted), Sorted == List.
ord_empty([]).
ord_memberchk(X, [Y|Ys]) :- compare(Order, X, Y), ( Order == (>) -> ord_memberchk(X, Ys) ; Order == (=) ).
ord_union(Xs, Ys, Union) :- append(Xs, Ys, All), sort(All, Union).
ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).
ord_add_element(Set, X, More) :- sort([X|Set], More).
ord_del_element(Set, X, Rest) :- ord_subtract(Set, [X], Rest).
ord_subtract(Xs, Ys, Only) :- '$ord_split'(Xs, Ys, _, Only).
ord_intersection(Xs, Ys, Both) :- '$ord_split'(Xs, Ys, Both, _).
ord_subset(Xs, Ys) :- '$ord_split'(Xs, Ys, _, []).
ord_disjoint(Xs, Ys) :- '$ord_split'(Xs, Ys, [], _).
ord_intersect(Xs, Ys) :- '$ord_split'(Xs, Ys, [_|_], _).
'$ord_split'([], _, [], []).
'$ord_split'([X|Xs], Ys, Both, Only) :-
    (   Ys = [Y|Rest], X @>= Y
    ->  ( X == Y -> Both = [X|More], '$ord_split'(Xs, Rest, More, Only) ; '$ord_split'([X|Xs], Rest, Both, Only) )
    ;   Only = [X|More], '$ord_split'(Xs, Ys, Both, More)
    ).
ord_symdiff(Xs, Ys, Either) :- ord_subtract(Xs, Ys, Left), ord_subtract(Ys, Xs, Right), ord_union(Left, Right, Either).
ord_seteq(Xs, Ys) :- Xs == Ys.

% AVL trees: t, or t(Key, Value, Balance, Left, Right), where Balance is <, - or > as Right is
% shorter than, as tall as or taller than Left.
empty_assoc(t).
get_assoc(Key, t(K, V, _, L, R), Value) :-
    compare(Order, Key, K),
    ( Order == (=) -> Value = V ; Order == (<) -> get_assoc(Key, L, Value) ; get_assoc(Key, R, Value) ).
put_assoc(Key, Old, Value, New) :- '$insert'(Old, Key, Value, New, _).
'$insert'(t, Key, Value, t(Key, Value, -, t, t), taller).
'$insert'(t(K, V, B, L, R), Key, Value, New, Growth) :-
    compare(Order, Key, K),
    (   Order == (=) -> New = t(K, Value, B, L, R), Growth = same
    ;   Order == (<) -> '$insert'(L, Key, Value, L1, Below), '$balance'(Below, <, t(K, V, B, L1, R), New, Growth)
    ;   '$insert'(R, Key, Value, R1, Below), '$balance'(Below, >, t(K, V, B, L, R1), New, Growth)
    ).
'$balance'(same, _, Tree, Tree, same).
'$balance'(taller, Lean, t(K, V, B, L, R), New, Growth) :-
    (   B == (-) -> New = t(K, V, Lean, L, R), Growth = taller
    ;   B \== Lean -> New = t(K, V, -, L, R), Growth = same
    ;   '$rotate'(t(K, V, B, L, R), New), !, Growth = same
    ).
'$rotate'(t(K, V, <, t(J, U, <, A, B), C), t(J, U, -, A, t(K, V, -, B, C))).
'$rotate'(t(K, V, >, A, t(J, U, >, B, C)), t(J, U, -, t(K, V, -, A, B), C)).
'$rotate'(t(K, V, <, t(J, U, >, A, t(M, W, Was, B, C)), D), t(M, W, -, t(J, U, Left, A, B), t(K, V, Right, C, D))) :-
    '$shared_lean'(Was, Left, Right).
'$rotate'(t(K, V, >, A, t(J, U, <, t(M, W, Was, B, C), D)), t(M, W, -, t(K, V, Left, A, B), t(J, U, Right, C, D))) :-
    '$shared_lean'(Was, Left, Right).
'$shared_lean'(-, -, -).
'$shared_lean'(>, <, -).
'$shared_lean'(<, -, >).
list_to_assoc(Pairs, Tree) :-
    keysort(Pairs, Sorted),
    ( sort(1, @<, Pairs, Sorted) -> '$insert_all'(Sorted, t, Tree) ; domain_error(unique_key_pairs, Pairs) ).
'$insert_all'([], Tree, Tree).
'$insert_all'([Key-Value|Pairs], Old, Tree) :- put_assoc(Key, Old, Value, New), '$insert_all'(Pairs, New, Tree).
assoc_to_list(Tree, Pairs) :- '$in_order'(Tree, Pairs, []).
'$in_order'(t, Pairs, Pairs).
'$in_order'(t(K, V, _, L, R), Pairs, Tail) :- '$in_order'(L, Pairs, [K-V|More]), '$in_order'(R, More, Tail).
assoc_to_keys(Tree, Keys) :- assoc_to_list(Tree, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Tree, Values) :- assoc_to_list(Tree, Pairs), pairs_values(Pairs, Values).
gen_assoc(Key, Tree, Value) :- assoc_to_list(Tree, Pairs), member(Key-Value, Pairs).
