% Control, terms, and what has no effect here.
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
_ : G :- call(G).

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
apply(G, Args) :- Call =.. [call, G|Args], call(Call).
time(G) :- call(G).
assertion(G) :- ( \+ \+ catch(G, _, fail) -> true ; '$error'(assertion_error(fail, user:G)) ).
repeat.
repeat :- repeat.

catch(G, Catcher, Recovery) :-
    '$catch'(Exited, Ball),
    (   var(Ball) -> call(G), Exited = true
    ;   Ball = Catcher -> call(Recovery)
    ;   throw(Ball)
    ).

'$error'(Formal) :- throw(error(Formal, _)).
type_error(Type, Found) :- '$error'(type_error(Type, Found)).
domain_error(Domain, Found) :- '$error'(domain_error(Domain, Found)).
'$must_be_list'(X) :-
    '$skip_list'(_, X, Tail),
    ( Tail == [] -> true ; var(Tail) -> '$error'(instantiation_error) ; type_error(list, X) ).
'$must_be_integer'(X) :-
    ( integer(X) -> true ; var(X) -> '$error'(instantiation_error) ; '$error'(type_error(integer, X)) ).

X \=@= Y :- \+ X =@= Y.
dif(X, Y) :- ( X \= Y -> true ; '$dif'(X, Y) ).
subsumes_term(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before), General = Specific, term_variables(Before, After), Before == After ).
arg(N, Term, Arg) :-
    ( var(N), compound(Term) -> functor(Term, _, Arity), between(1, Arity, N) ; true ), '$arg'(N, Term, Arg).

compound_name_arguments(Term, Name, Args) :- '$must_be_compound'(Term), Term =.. [Name|Args], '$has_arguments'(Term).
compound_name_arity(Term, Name, Arity) :- '$must_be_compound'(Term), functor(Term, Name, Arity), '$has_arguments'(Term).
'$must_be_compound'(Term) :- ( atomic(Term) -> type_error(compound, Term) ; true ).
'$has_arguments'(Term) :- ( compound(Term) -> true ; '$give_up'('a compound term without arguments is not supported') ).
unify_with_occurs_check(X, Y) :-
    (   var(X) -> ( X == Y -> true ; term_variables(Y, Vars), \+ ( member(Var, Vars), Var == X ), X = Y )
    ;   var(Y) -> unify_with_occurs_check(Y, X)
    ;   X =.. [Name|Xs], Y =.. [Name|Ys], '$unify_each'(Xs, Ys)
    ).
'$unify_each'([], []).
'$unify_each'([X|Xs], [Y|Ys]) :- unify_with_occurs_check(X, Y), '$unify_each'(Xs, Ys).
numbervars(Term, First, End) :- '$must_be_integer'(First), term_variables(Term, Vars), '$number'(Vars, First, End).
'$number'([], End, End).
'$number'(['$VAR'(N)|Vars], N, End) :- Next is N + 1, '$number'(Vars, Next, End).

phrase(Body, List) :- phrase(Body, List, []).
phrase(Body, S0, S) :-
    (   var(Body) -> '$error'(instantiation_error)
    ;   S0 \= [], S0 \= [_|_] -> type_error(list, S0)
    ;   '$grammar'(Body, S0, S, G), call(G)
    ).
'$grammar'(Body, S0, S, phrase(Body, S0, S)) :- var(Body), !.
'$grammar'((A, B), S0, S, (G, H)) :- !, '$grammar'(A, S0, S1, G), '$grammar'(B, S1, S, H).
'$grammar'((A -> B), S0, S, (G -> H)) :- !, '$grammar'(A, S0, S1, G), '$grammar'(B, S1, S, H).
'$grammar'((A ; B), S0, S, (G ; H)) :- !, '$grammar'(A, S0, S, G), '$grammar'(B, S0, S, H).
'$grammar'((A | B), S0, S, G) :- !, '$grammar'((A ; B), S0, S, G).
'$grammar'(\+ A, S0, S, (\+ G, S = S0)) :- !, '$grammar'(A, S0, _, G).
'$grammar'({G}, S0, S, (G, S = S0)) :- !.
'$grammar'(!, S0, S, (!, S = S0)) :- !.
'$grammar'(List, S0, S, S0 = Whole) :- is_list(List), !, append(List, S, Whole).
'$grammar'(Text, S0, S, S0 = Whole) :- string(Text), !, string_codes(Text, Codes), append(Codes, S, Whole).
'$grammar'(G, S0, S, call(G, S0, S)).

current_predicate(Indicator) :-
    (   nonvar(Indicator), Indicator = _:Local -> current_predicate(Local)
    ;   '$is_protected'(Indicator) -> true
    ;   '$predicates'(All), member(Indicator, All)
    ).
current_prolog_flag(Flag, Value) :-
    (   atom(Flag), '$flag'(Flag, Known) -> Value = Known
    ;   '$give_up'('the value of this flag is not known')
    ).
'$flag'(bounded, false).
'$flag'(dialect, swi).
'$flag'(double_quotes, string).
'$flag'(iso, false).
'$flag'(occurs_check, false).
'$flag'(unknown, error).
exists_source(Source) :-
    (   ground(Source), Source = library(Name),
        memberchk(Name, [aggregate, apply, assoc, clpfd, dif, lists, ordsets, pairs, yall])
    ->  true
    ;   '$give_up'('whether this source exists is not known')
    ).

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
print_message(_, _).
portray_clause(_).
print(_, _).
put_char(_, _).
tab(_, _).
flush_output(_).
ttyflush.
write_canonical(_, _).
write_term(_, _, _).
portray_clause(_, _).
debug(_, _, _).
garbage_collect.
