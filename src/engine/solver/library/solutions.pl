% All-solutions predicates, and tabling.

findall(Template, G, Answers) :-
    '$bag_open'(Bag),
    ( call(G), '$bag_add'(Bag, Template), fail ; '$bag_close'(Bag, Answers) ).
findall(Template, G, Answers, Tail) :- findall(Template, G, Found), append(Found, Tail, Answers).

bagof(Template, Quantified, Answers) :-
    '$strip_carets'(Quantified, G, Template, Local),
    term_variables(Local, Bound),
    term_variables(Bound-G, All),
    append(Bound, Free, All),
    (   Free == []
    ->  findall(Template, G, Answers), Answers \== []
    ;   findall(Free-Template, G, Pairs), keysort(Pairs, Sorted), '$bags'(Sorted, Free, Answers)
    ).
setof(Template, G, Set) :- bagof(Template, G, Answers), sort(Answers, Set).

'$strip_carets'(G0, G, Local0, Local) :-
    (   nonvar(G0), G0 = V^G1 -> '$strip_carets'(G1, G, V-Local0, Local)
    ;   nonvar(G0), G0 = _:G1 -> '$strip_carets'(G1, G, Local0, Local)
    ;   G = G0, Local = Local0
    ).
'$bags'([Key-First|Pairs], Free, Answers) :-
    '$same_key'(Pairs, Key, More, Rest),
    ( Free = Key, Answers = [First|More] ; '$bags'(Rest, Free, Answers) ).
'$same_key'([Other-X|Pairs], Key, [X|Xs], Rest) :- Other =@= Key, !, Other = Key, '$same_key'(Pairs, Key, Xs, Rest).
'$same_key'(Rest, _, [], Rest).

limit(Most, G) :- Most > 0, Counter = count(_), call(G), '$count'(Counter, N), ( N >= Most -> ! ; true ).

aggregate_all(Template, _, _) :- var(Template), !, '$error'(instantiation_error).
aggregate_all(count, G, N) :- !, findall(x, G, Xs), length(Xs, N).
aggregate_all(sum(E), G, Sum) :- !, findall(E, G, Xs), sum_list(Xs, Sum).
aggregate_all(max(E), G, Max) :- !, findall(E, G, Xs), '$extreme'(Xs, max, Max).
aggregate_all(min(E), G, Min) :- !, findall(E, G, Xs), '$extreme'(Xs, min, Min).
aggregate_all(max(E, W), G, max(Max, Witness)) :- !, findall(E-W, G, [X|Xs]), '$best'(Xs, >, X, Max-Witness).
aggregate_all(min(E, W), G, min(Min, Witness)) :- !, findall(E-W, G, [X|Xs]), '$best'(Xs, <, X, Min-Witness).
aggregate_all(bag(T), G, Bag) :- !, findall(T, G, Bag).
aggregate_all(set(T), G, Set) :- !, findall(T, G, Bag), sort(Bag, Set).
aggregate_all(_, _, _) :- '$give_up'('this form of aggregate_all/3 is not supported').
'$extreme'([X|Xs], Which, Extreme) :-
    First is X,
    ( Which == max -> max_list([First|Xs], Extreme) ; min_list([First|Xs], Extreme) ).
'$best'([], _, Best, Best).
'$best'([X-W|Pairs], Beats, Y-V, Best) :-
    ( call(Beats, X, Y) -> '$best'(Pairs, Beats, X-W, Best) ; '$best'(Pairs, Beats, Y-V, Best) ).

'$watched'(G) :- '$call_enter'(G, Call), ( '$call_untabled'(G), '$call_leave'(Call) ; '$call_leave'(Call), fail ).
'$tabled'(G) :-
    '$table_enter'(G, Table, MustFill),
    ( MustFill == true -> '$table_fill'(G, Table) ; true ),
    '$table_answers'(Table, 0, G).
'$table_fill'(G, Table) :-
    '$catch'(Exited, Ball),
    ( var(Ball) -> '$table_rounds'(G, Table), !, Exited = true ; '$table_abandon', throw(Ball) ).
'$table_rounds'(G, Table) :-
    (   '$call_untabled'(G), '$table_add'(Table, G), fail
    ;   '$table_end_round' -> true
    ;   '$table_rounds'(G, Table)
    ).
'$table_answers'(Table, N, G) :-
    '$table_answer'(Table, N, Answer),
    ( G = Answer ; Next is N + 1, '$table_answers'(Table, Next, G) ).
