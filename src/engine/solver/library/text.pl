% Atoms, strings and characters.

char_code(Char, Code) :-
    (   var(Char) -> '$must_be_integer'(Code), atom_codes(Char, [Code])
    ;   atom(Char), atom_codes(Char, [Only]) -> Code = Only
    ;   type_error(character, Char)
    ).

atom_concat(A, B, Whole) :- '$concat'(atom, A, B, Whole).
string_concat(A, B, Whole) :- '$concat'(string, A, B, Whole).
'$concat'(Type, A, B, Whole) :-
    (   compound(A) -> type_error(atomic, A)
    ;   compound(B) -> type_error(atomic, B)
    ;   nonvar(A), nonvar(B) -> '$join'([A, B], '', Joined), '$text'(Type, Joined, Whole)
    ;   nonvar(B) -> '$sub'(Type, Whole, N, _, 0, B), '$sub'(Type, Whole, 0, N, _, A)
    ;   '$sub'(Type, Whole, 0, N, _, A), '$sub'(Type, Whole, N, _, 0, B)
    ).
% Binds X to Text as an atom or a string or, if it is bound, compares their characters.
'$text'(Type, Text, X) :-
    (   nonvar(X) -> atom_string(X, String), atom_string(Text, String)
    ;   Type == atom -> atom_string(X, Text)
    ;   atom_string(Text, X)
    ).

atomic_list_concat(Parts, Atom) :- '$join'(Parts, '', Joined), '$text'(atom, Joined, Atom).
atomic_list_concat(Parts, Separator, Atom) :-
    (   ground(Parts) -> '$join'(Parts, Separator, Joined), '$text'(atom, Joined, Atom)
    ;   var(Atom) -> '$error'(instantiation_error)
    ;   Separator == '' -> domain_error(non_empty_atom, '')
    ;   '$split'(Atom, Separator, Found), '$same_texts'(Found, Parts)
    ).
'$same_texts'([], []).
'$same_texts'([Text|Texts], [X|Xs]) :- '$text'(atom, Text, X), '$same_texts'(Texts, Xs).
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

sub_atom(Atom, Before, Length, After, Sub) :- '$sub'(atom, Atom, Before, Length, After, Sub).
sub_string(Text, Before, Length, After, Sub) :- '$sub'(string, Text, Before, Length, After, Sub).
'$sub'(Type, Text, Before, Length, After, Sub) :-
    atom_length(Text, Total),
    (   nonvar(Sub)
    ->  atom_length(Sub, Length), '$occurrences'(Text, Sub, Starts), member(Before, Starts),
        After is Total - Before - Length
    ;   ( nonvar(Length), nonvar(After) -> Before is Total - Length - After ; true ),
        between(0, Total, Before), Room is Total - Before,
        ( nonvar(After) -> Length is Room - After ; true ),
        between(0, Room, Length), After is Room - Length,
        '$slice'(Text, Before, Length, Slice), '$text'(Type, Slice, Sub)
    ).

string_code(N, Text, Code) :- string_codes(Text, Codes), nth1(N, Codes, Code).
number_string(N, Text) :-
    (   var(Text) -> atom_string(N, Text)
    ;   catch(number_codes(N, Text), error(syntax_error(_), _), fail)
    ).
term_to_atom(Term, Atom) :- ( var(Atom) -> '$quoted_text'(Term, Atom) ; '$text_term'(Atom, Term) ).
term_string(Term, Text) :-
    ( var(Text) -> '$quoted_text'(Term, Atom), atom_string(Atom, Text) ; '$text_term'(Text, Term) ).

char_type(Char, Type) :- '$character_type'(Char, Type, atom_chars).
code_type(Char, Type) :- '$character_type'(Char, Type, atom_codes).
'$character_type'(Char, Type, Spell) :-
    (   ( var(Char) ; var(Type) ) -> '$give_up'('listing characters or their types is not supported')
    ;   atom(Type) -> '$character_class'(Char, Type)
    ;   atom_chars(Atom, [Char]), '$related_character'(Type, Atom, Spell)
    ).
'$related_character'(digit(Weight), Char, _) :- !, '$character_class'(Char, digit), atom_number(Char, Weight).
'$related_character'(upper(Lower), Char, Spell) :-
    !, '$character_class'(Char, upper), downcase_atom(Char, Other), call(Spell, Other, [Lower]).
'$related_character'(lower(Upper), Char, Spell) :-
    !, '$character_class'(Char, lower), upcase_atom(Char, Other), call(Spell, Other, [Upper]).
'$related_character'(_, _, _) :- '$give_up'('this type of character is not supported').

% Formatting to a stream succeeds silently.
format(Sink, Format, Given) :-
    (   compound(Sink)
    ->  ( is_list(Given) -> Args = Given ; Args = [Given] ),
        string_chars(Format, Chars),
        (   Sink =.. [Type, X], '$format'(Chars, Args, Parts), '$join'(Parts, '', Atom), '$sink'(Type, Atom, Text)
        ->  X = Text
        ;   '$give_up'('this use of format/3 is not supported')
        )
    ;   true
    ).
'$sink'(atom, Atom, Atom).
'$sink'(string, Atom, Text) :- atom_string(Atom, Text).
'$sink'(codes, Atom, Codes) :- atom_codes(Atom, Codes).
'$sink'(chars, Atom, Chars) :- atom_chars(Atom, Chars).
'$format'([], [], []).
'$format'([~, Letter|Chars], Args, [Part|Parts]) :-
    !, '$directive'(Letter, Args, Rest, Part), '$format'(Chars, Rest, Parts).
'$format'([Char|Chars], Args, [Char|Parts]) :- Char \== (~), '$format'(Chars, Args, Parts).
'$directive'(~, Args, Args, ~).
'$directive'(n, Args, Args, '\n').
'$directive'(a, [X|Args], Args, X) :- atomic(X).
'$directive'(d, [X|Args], Args, X) :- integer(X).
'$directive'(w, [X|Args], Args, Part) :- '$plain_text'(X, Part).
'$directive'(q, [X|Args], Args, Part) :- '$quoted_text'(X, Part).
