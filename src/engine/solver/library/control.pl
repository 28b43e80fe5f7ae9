% Control, all-solutions predicates, text, and what has no effect here.
% The compiler turns the control constructs in these bodies into instructions, so the
% clauses that look circular give call/N a way to reach them.

true :- true.
otherwise.
fail :- fail.
false :- fail.
!.
X = Y :- X = Y.
\+ G :- \+ call(G).
not(G) :- \+ call(G).
(A , B) :- '$choices'(Cut), '$call'((A, B), Cut).
(A ; B) :- '$choices'(Cut), '$call'((A ; B), Cut).
(A | B) :- '$choices'(Cut), '$call'((A ; B), Cut).
(A -> B) :- '$choices'(Cut), '$call'((A -> B), Cut).
(A *-> B) :- '$choices'(Cut), '$call'((A *-> B), Cut).
_ ^ G :- call(G).

'$call'(G, _) :- var(G), !, call(G).
'$call'(!, Cut) :- !, '$cut'(Cut).
'$call'((A, B), Cut) :- !, '$call'(A, Cut), '$call'(B, Cut).
'$call'((If ; E), Cut) :- nonvar(If), If = (C -> T), !, ( call(C) -> '$call'(T, Cut) ; '$call'(E, Cut) ).
'$call'((If ; E), Cut) :- nonvar(If), If = (C *-> T), !, ( call(C) *-> '$call'(T, Cut) ; '$call'(E, Cut) ).
'$call'((A ; B), Cut) :- !, ( '$call'(A, Cut) ; '$call'(B, Cut) ).
'$call'((A | B), Cut) :- !, '$call'((A ; B), Cut).
'$call'((C -> T), Cut) :- !, ( call(C) -> '$call'(T, Cut) ).
'$call'((C *-> T), Cut) :- !, call(C), '$call'(T, Cut).
'$call'(G, _) :- call(G).

once(G) :- call(G), !.
ignore(G) :- ( call(G) -> true ; true ).
forall(Condition, Action) :- \+ ( call(Condition), \+ call(Action) ).
repeat.
repeat :- repeat.

catch(G, Catcher, Recovery) :-
    '$catch'(Exited, Ball),
    (   var(Ball) -> call(G), Exited = true
    ;   Ball = Catcher -> call(Recovery)
    ;   throw(Ball)
    ).

'$error'(Formal) :- throw(error(Formal, _)).
'$must_be_integer'(X) :-
    ( integer(X) -> true ; var(X) -> '$error'(instantiation_error) ; '$error'(type_error(integer, X)) ).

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
    ( nonvar(G0), G0 = V^G1 -> '$strip_carets'(G1, G, V-Local0, Local) ; G = G0, Local = Local0 ).
'$bags'([Key-First|Pairs], Free, Answers) :-
    '$same_key'(Pairs, Key, More, Rest),
    ( Free = Key, Answers = [First|More] ; '$bags'(Rest, Free, Answers) ).
'$same_key'([Other-X|Pairs], Key, [X|Xs], Rest) :- Other =@= Key, !, Other = Key, '$same_key'(Pairs, Key, Xs, Rest).
'$same_key'(Rest, _, [], Rest).

aggregate_all(count, G, N) :- !, findall(x, G, Xs), length(Xs, N).
aggregate_all(sum(E), G, Sum) :- !, findall(E, G, Xs), sum_list(Xs, Sum).
aggregate_all(max(E), G, Max) :- !, findall(X, (G, X is E), Xs), max_list(Xs, Max).
aggregate_all(min(E), G, Min) :- !, findall(X, (G, X is E), Xs), min_list(Xs, Min).
aggregate_all(bag(T), G, Bag) :- !, findall(T, G, Bag).
aggregate_all(set(T), G, Set) :- !, findall(T, G, Bag), sort(Bag, Set).
aggregate_all(_, _, _) :- '$give_up'('this form of aggregate_all/3 is not supported').

'$tabled'(G) :-
    '$table_enter'(G, Table, MustFill),
    ( MustFill == true -> '$table_fill'(G, Table) ; true ),
    '$table_answers'(Table, 0, G).
'$table_fill'(G, Table) :-
    (   '$call_untabled'(G), '$table_add'(Table, G), fail
    ;   '$table_end_round' -> true
    ;   '$table_fill'(G, Table)
    ).
'$table_answers'(Table, N, G) :-
    '$table_answer'(Table, N, Answer),
    ( G = Answer ; Next is N + 1, '$table_answers'(Table, Next, G) ).

X \=@= Y :- \+ X =@= Y.
dif(X, Y) :- ( X \= Y -> true ; X \== Y, '$give_up'('dif/2 was called before its arguments were bound') ).
subsumes_term(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before), General = Specific, term_variables(Before, After), Before == After ).
arg(N, Term, Arg) :- ( var(N), compound(Term) -> functor(Term, _, Arity), between(1, Arity, N) ; true ), '$arg'(N, Term, Arg).

phrase(Body, List) :- phrase(Body, List, []).
phrase(Body, _, _) :- var(Body), !, '$error'(instantiation_error).
phrase((A, B), S0, S) :- !, phrase(A, S0, S1), phrase(B, S1, S).
phrase((C -> T ; E), S0, S) :- !, ( phrase(C, S0, S1) -> phrase(T, S1, S) ; phrase(E, S0, S) ).
phrase((A ; B), S0, S) :- !, ( phrase(A, S0, S) ; phrase(B, S0, S) ).
phrase(\+ A, S0, S) :- !, \+ phrase(A, S0, _), S = S0.
phrase({G}, S0, S) :- !, call(G), S = S0.
phrase(List, S0, S) :- is_list(List), !, append(List, S, S0).
phrase(Text, S0, S) :- string(Text), !, string_codes(Text, Codes), append(Codes, S, S0).
phrase(G, S0, S) :- call(G, S0, S).

char_code(Char, Code) :- atom_codes(Char, [Code]).
atom_concat(A, B, Whole) :-
    (   nonvar(A), nonvar(B) -> '$join'([A, B], '', Joined), '$same_text'(Whole, Joined)
    ;   atom_codes(Whole, Codes), append(As, Bs, Codes), atom_codes(A, As), atom_codes(B, Bs)
    ).
string_concat(A, B, Whole) :-
    (   nonvar(A), nonvar(B) -> '$join'([A, B], '', Joined), string_to_atom(Whole, Joined)
    ;   string_codes(Whole, Codes), append(As, Bs, Codes), string_codes(A, As), string_codes(B, Bs)
    ).
'$same_text'(X, Atom) :- atom_codes(Atom, Codes), atom_codes(X, Codes).
atomic_list_concat(Parts, Atom) :- '$join'(Parts, '', Joined), '$same_text'(Atom, Joined).
atomic_list_concat(Parts, Separator, Atom) :-
    (   ground(Parts) -> '$join'(Parts, Separator, Joined), '$same_text'(Atom, Joined)
    ;   Separator == '' -> '$error'(instantiation_error)
    ;   '$split'(Atom, Separator, Parts)
    ).
sub_atom(Atom, Before, Length, After, Sub) :-
    atom_codes(Atom, Codes),
    ( nonvar(Sub) -> atom_codes(Sub, Middle) ; true ),
    append(Prefix, Rest, Codes), length(Prefix, Before),
    append(Middle, Suffix, Rest), length(Middle, Length), length(Suffix, After),
    atom_codes(Sub, Middle).
term_to_atom(Term, Atom) :- ( var(Atom) -> '$term_text'(Term, Atom) ; '$text_term'(Atom, Term) ).

% Output succeeds silently.
nl.
nl(_).
write(_).
write(_, _).
writeln(_).
writeln(_, _).
writeq(_).
writeq(_, _).
write_canonical(_).
write_term(_, _).
print(_).
put_char(_).
tab(_).
flush_output.
format(_).
format(_, _).
format(Sink, _, _) :- ( compound(Sink) -> '$give_up'('format/3 into text is not supported') ; true ).
print_message(_, _).
portray_clause(_).

% What a proof would do after one of these cannot be known without doing it.
assert(_) :- '$effect'.
asserta(_) :- '$effect'.
assertz(_) :- '$effect'.
retract(_) :- '$effect'.
retractall(_) :- '$effect'.
halt :- '$effect'.
halt(_) :- '$effect'.
shell(_) :- '$effect'.
shell(_, _) :- '$effect'.
consult(_) :- '$effect'.
open(_, _, _) :- '$effect'.
open(_, _, _, _) :- '$effect'.
read(_) :- '$effect'.
read(_, _) :- '$effect'.
'$effect' :- '$give_up'('the goal has a side effect, and Hornsmith runs none').
