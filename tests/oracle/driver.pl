% Answers one request per line of standard input, in a notation that needs no operators.
:- module(driver, [serve/0]).

serve :-
    set_stream(user_input, encoding(utf8)),
    set_stream(user_output, encoding(utf8)),
    open_null_stream(Null),
    set_output(Null),
    repeat,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file
    ->  !
    ;   term_string(Request, Line),
        once(answer(Request, Reply)),
        show(Reply),
        nl(user_output),
        fail
    ).

answer(read(Text), Reply) :-
    catch((term_string(Term, Text), Reply = term(Term)), error(syntax_error(_), _), Reply = invalid).
answer(load(Text), loaded) :-
    open_string(Text, Stream),
    gensym(program, Name),
    ( nb_current(module, _) -> Module = Name ; Module = user ),
    nb_setval(module, Module),
    load_files(Module:Name, [stream(Stream), silent(true)]).
answer(solve(Text, Most), Replies) :-
    nb_getval(module, Module),
    term_string(Goal, Text, [module(Module)]),
    term_variables(Goal, Variables),
    findall(Reply, limit(Most, outcome(Module:Goal, Variables, Reply)), Replies).

outcome(Goal, Variables, Reply) :-
    catch((Goal, copy_term(Variables, Reply, _)), Ball, (formal(Ball, Formal), Reply = thrown(Formal))).

formal(error(existence_error(procedure, _:Missing), _), existence_error(procedure, Missing)) :- !.
formal(error(Formal, _), Formal) :- !.
formal(Ball, Ball).

show(Term) :-
    term_variables(Term, Variables),
    foldl(name_variable, Variables, Names, 0, _),
    write_term(user_output, Term, [quoted(true), ignore_ops(true), dotlists(false), variable_names(Names)]).

name_variable(Variable, Name = Variable, Number, Next) :- atom_concat('V', Number, Name), Next is Number + 1.
