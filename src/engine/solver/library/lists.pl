% Lists.

length(List, N) :-
    '$skip_list'(Known, List, Tail),
    (   var(N) -> true ; '$must_be_natural'(N) ),
    (   Tail == [] -> N = Known
    ;   nonvar(Tail) -> '$error'(type_error(list, List))
    ;   var(N) -> '$grow'(Tail, Known, N)
    ;   Missing is N - Known, Missing >= 0, '$fresh_list'(Missing, Tail)
    ).
'$grow'([], N, N).
'$grow'([_|Tail], Known, N) :- Next is Known + 1, '$grow'(Tail, Next, N).
'$fresh_list'(N, List) :- ( N =:= 0 -> List = [] ; List = [_|Tail], M is N - 1, '$fresh_list'(M, Tail) ).

append([], List, List).
append([X|Xs], List, [X|Rest]) :- append(Xs, List, Rest).
append(Lists, All) :- '$must_be_list'(Lists), '$append'(Lists, All).
'$append'([], []).
'$append'([List|Lists], All) :- append(List, Rest, All), '$append'(Lists, Rest).

member(X, [First|Rest]) :- '$member'(Rest, First, X).
'$member'(_, X, X).
'$member'([Next|Rest], _, X) :- '$member'(Rest, Next, X).
memberchk(X, List) :- ( List = [Y|Ys] -> ( X = Y -> true ; memberchk(X, Ys) ) ; List \== [], type_error(list, List) ).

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
    ;   '$must_be_integer'(N), Skip is N - First, Skip >= 0, '$at'(Skip, List, X)
    ).
'$each'([X|_], X, N, N).
'$each'([_|Xs], X, Here, N) :- Next is Here + 1, '$each'(Xs, X, Next, N).
'$at'(Skip, [Y|Ys], X) :- ( Skip =:= 0 -> X = Y ; Next is Skip - 1, '$at'(Next, Ys, X) ).
nth0(N, List, X, Rest) :- '$nth'(N, 0, List, X, Rest).
nth1(N, List, X, Rest) :- '$nth'(N, 1, List, X, Rest).
'$nth'(N, First, List, X, Rest) :-
    ( var(N) -> true ; '$must_be'(First, N) ),
    '$take'(List, X, Rest, First, Found), ( nonvar(N) -> Found =:= N, ! ; N = Found ).
'$take'([X|Rest], X, Rest, N, N).
'$take'([Y|Xs], X, [Y|Rest], Here, N) :- Next is Here + 1, '$take'(Xs, X, Rest, Next, N).
'$must_be'(Least, N) :-
    ( integer(N), N >= Least -> true ; Least =:= 0 -> type_error(nonneg, N) ; type_error(positive_integer, N) ).

select(X, [X|Rest], Rest).
select(X, [Y|Ys], [Y|Rest]) :- select(X, Ys, Rest).
selectchk(X, List, Rest) :- select(X, List, Found), !, Rest = Found.
select(X, [X|Rest], Y, [Y|Rest]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).
selectchk(X, Xs, Y, Ys) :- select(X, Xs, Y, Ys), !.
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
intersection([X|Xs], Others, Kept) :-
    ( memberchk(X, Others) -> Kept = [X|Rest] ; Kept = Rest ), intersection(Xs, Others, Rest).
union(Xs, Ys, Union) :- subtract(Xs, Ys, Only), append(Only, Ys, Union).
subset([], _).
subset([X|Xs], Set) :- memberchk(X, Set), subset(Xs, Set).
list_to_set(List, Set) :-
    '$must_be_list'(List), '$numbered'(List, 0, Pairs), sort(1, @<, Pairs, Firsts), sort(2, @<, Firsts, Ordered), pairs_keys(Ordered, Set).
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
numlist(Low, High, List) :- '$must_be_integer'(High), findall(X, between(Low, High, X), List), List \== [].

prefix(Prefix, List) :- append(Prefix, _, List).
proper_length(List, N) :- '$skip_list'(Known, List, Tail), Tail == [], N = Known.
clumped([], []).
clumped([X|Xs], [X-N|Counts]) :- '$run'(Xs, X, 1, N, Rest), clumped(Rest, Counts).
'$run'(Xs, X, Seen, N, Rest) :-
    ( Xs = [Y|Ys], X == Y -> Next is Seen + 1, '$run'(Ys, X, Next, N, Rest) ; N = Seen, Rest = Xs ).
