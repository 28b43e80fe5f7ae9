% Lists, pairs and ordered sets.

length(List, N) :-
    '$skip_list'(Known, List, Tail),
    (   nonvar(N) -> '$must_be_integer'(N) ; true ),
    (   nonvar(N), N < 0 -> '$error'(domain_error(not_less_than_zero, N))
    ;   Tail == [] -> N = Known
    ;   nonvar(Tail) -> '$error'(type_error(list, List))
    ;   var(N) -> '$grow'(Tail, Known, N)
    ;   Missing is N - Known, Missing >= 0, '$fresh_list'(Missing, Tail)
    ).
'$grow'([], N, N).
'$grow'([_|Tail], Known, N) :- Next is Known + 1, '$grow'(Tail, Next, N).
'$fresh_list'(N, List) :- ( N =:= 0 -> List = [] ; List = [_|Tail], M is N - 1, '$fresh_list'(M, Tail) ).

append([], List, List).
append([X|Xs], List, [X|Rest]) :- append(Xs, List, Rest).
append([], []).
append([List|Lists], All) :- append(List, Rest, All), append(Lists, Rest).

member(X, [First|Rest]) :- '$member'(Rest, First, X).
'$member'(_, X, X).
'$member'([Next|Rest], _, X) :- '$member'(Rest, Next, X).
memberchk(X, List) :- member(X, List), !.

last([X|Xs], Last) :- '$last'(Xs, X, Last).
'$last'([], Last, Last).
'$last'([X|Xs], _, Last) :- '$last'(Xs, X, Last).

reverse(List, Reversed) :- '$reverse'(List, [], Reversed, Reversed).
'$reverse'([], Reversed, Reversed, []).
'$reverse'([X|Xs], Done, Reversed, [_|Bound]) :- '$reverse'(Xs, [X|Done], Reversed, Bound).

nth0(N, List, X) :- '$nth'(N, 0, List, X).
nth1(N, List, X) :- '$nth'(N, 1, List, X).
'$nth'(N, First, List, X) :-
    (   var(N) -> '$each'(List, X, First, N)
    ;   '$must_be_integer'(N), N < 0 -> '$error'(type_error(nonneg, N))
    ;   Skip is N - First, Skip >= 0, '$at'(Skip, List, X)
    ).
'$each'([X|_], X, N, N).
'$each'([_|Xs], X, Here, N) :- Next is Here + 1, '$each'(Xs, X, Next, N).
'$at'(Skip, [Y|Ys], X) :- ( Skip =:= 0 -> X = Y ; Next is Skip - 1, '$at'(Next, Ys, X) ).

select(X, [X|Rest], Rest).
select(X, [Y|Ys], [Y|Rest]) :- select(X, Ys, Rest).
selectchk(X, List, Rest) :- select(X, List, Found), !, Rest = Found.
select(X, [X|Rest], Y, [Y|Rest]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).
nextto(X, Y, [X, Y|_]).
nextto(X, Y, [_|Rest]) :- nextto(X, Y, Rest).
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).
permutation(Xs, Ys) :- same_length(Xs, Ys), '$permute'(Xs, Ys).
'$permute'([], []).
'$permute'(List, [X|Xs]) :- select(X, List, Rest), '$permute'(Rest, Xs).

delete([], _, []).
delete([X|Xs], Unwanted, Kept) :- ( X \= Unwanted -> Kept = [X|Rest] ; Kept = Rest ), delete(Xs, Unwanted, Rest).
subtract([], _, []).
subtract([X|Xs], Others, Kept) :- ( memberchk(X, Others) -> Kept = Rest ; Kept = [X|Rest] ), subtract(Xs, Others, Rest).
intersection([], _, []).
intersection([X|Xs], Others, Kept) :- ( memberchk(X, Others) -> Kept = [X|Rest] ; Kept = Rest ), intersection(Xs, Others, Rest).
union(Xs, Ys, Union) :- subtract(Xs, Ys, Only), append(Only, Ys, Union).
subset([], _).
subset([X|Xs], Set) :- memberchk(X, Set), subset(Xs, Set).
list_to_set(List, Set) :- '$numbered'(List, 0, Pairs), sort(1, @<, Pairs, Firsts), sort(2, @<, Firsts, Ordered), pairs_keys(Ordered, Set).
'$numbered'([], _, []).
'$numbered'([X|Xs], N, [X-N|Pairs]) :- Next is N + 1, '$numbered'(Xs, Next, Pairs).
is_set(List) :- is_list(List), sort(List, Sorted), same_length(List, Sorted).

flatten(Nested, Flat) :- '$flatten'(Nested, [], Found), Flat = Found.
'$flatten'(X, Tail, Flat) :-
    (   var(X) -> Flat = [X|Tail]
    ;   X == [] -> Flat = Tail
    ;   X = [First|Rest] -> '$flatten'(First, Middle, Flat), '$flatten'(Rest, Tail, Middle)
    ;   Flat = [X|Tail]
    ).

sum_list(Xs, Sum) :- '$sum'(Xs, 0, Sum).
sumlist(Xs, Sum) :- '$sum'(Xs, 0, Sum).
'$sum'([], Sum, Sum).
'$sum'([X|Xs], Partial, Sum) :- Next is Partial + X, '$sum'(Xs, Next, Sum).
max_list([X|Xs], Max) :- '$max'(Xs, X, Max).
'$max'([], Max, Max).
'$max'([X|Xs], Best, Max) :- Next is max(Best, X), '$max'(Xs, Next, Max).
min_list([X|Xs], Min) :- '$min'(Xs, X, Min).
'$min'([], Min, Min).
'$min'([X|Xs], Best, Min) :- Next is min(Best, X), '$min'(Xs, Next, Min).
max_member(Max, List) :- sort(0, @>=, List, [Max|_]).
min_member(Min, List) :- msort(List, [Min|_]).
numlist(Low, High, List) :- '$must_be_integer'(Low), High >= Low, findall(X, between(Low, High, X), List).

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

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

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
