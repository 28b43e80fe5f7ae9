% swipl prove.pl -- FILE…
%
% Loads the files, proves their pos/1 and neg/1 examples, and prints the counts and the proofs' time as JSON.
:- initialization(main, main).

modeh(_, _).
modeb(_, _).

main(Files) :-
    load_files(Files, []),
    get_time(Start),
    aggregate_all(count, (pos(Positive), once(Positive)), TP),
    aggregate_all(count, (neg(Negative), once(Negative)), FP),
    get_time(End),
    Seconds is End - Start,
    format('{"tp": ~d, "fp": ~d, "seconds": ~6f}~n', [TP, FP, Seconds]).
