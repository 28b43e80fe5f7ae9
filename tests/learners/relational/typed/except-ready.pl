%! task
done(job0). done(job1). done(job2). done(job4). done(job5). done(job7). done(job9). done(job10). done(job11).
done(job12). done(job13). done(job14). done(job19).
needs(job1, job0). needs(job2, job1). needs(job2, job0). needs(job3, job2). needs(job3, job0). needs(job4, job0).
needs(job4, job3). needs(job5, job1). needs(job6, job2). needs(job6, job5). needs(job7, job2). needs(job8, job2).
needs(job8, job4). needs(job9, job0). needs(job9, job5). needs(job11, job10). needs(job12, job3). needs(job13, job3).
needs(job13, job9). needs(job14, job3). needs(job15, job4). needs(job15, job9). needs(job18, job5).
needs(job18, job3).
task(job0). task(job1). task(job2). task(job3). task(job4). task(job5). task(job6). task(job7). task(job8).
task(job9). task(job10). task(job11). task(job12). task(job13). task(job14). task(job15). task(job16). task(job17).
task(job18). task(job19).
pos(ready(job1)). pos(ready(job2)). pos(ready(job19)). pos(ready(job6)). pos(ready(job9)). pos(ready(job7)).
pos(ready(job15)). pos(ready(job16)). pos(ready(job5)). pos(ready(job11)).
neg(ready(job12)). neg(ready(job4)). neg(ready(job13)). neg(ready(job14)). neg(ready(job18)).
%! answer
ready(X) :- task(X), \+ (needs(X, Y), \+ done(Y)).
%! unseen facts
done(job5). done(job6). done(job7). done(job8). done(job9). done(job10). done(job11). done(job12). done(job16).
done(job19). done(job20). done(job22). done(job23). done(job24). done(job27). done(job30). done(job33). done(job35).
done(job36). done(job37). done(job39).
needs(job1, job0). needs(job2, job1). needs(job3, job1). needs(job3, job2). needs(job4, job0). needs(job5, job3).
needs(job5, job2). needs(job6, job3). needs(job7, job2). needs(job7, job4). needs(job9, job2). needs(job9, job6).
needs(job10, job2). needs(job11, job0). needs(job12, job1). needs(job13, job9). needs(job13, job6).
needs(job15, job8). needs(job19, job0). needs(job21, job10). needs(job21, job15). needs(job22, job16).
needs(job23, job11). needs(job23, job19). needs(job24, job2). needs(job25, job10). needs(job26, job9).
needs(job28, job18). needs(job29, job2). needs(job29, job4). needs(job30, job15). needs(job31, job5).
needs(job31, job14). needs(job32, job17). needs(job32, job3). needs(job33, job27). needs(job34, job14).
needs(job34, job21). needs(job35, job26). needs(job36, job11). needs(job37, job9). needs(job38, job3).
needs(job38, job4). needs(job39, job12).
task(job0). task(job1). task(job2). task(job3). task(job4). task(job5). task(job6). task(job7). task(job8).
task(job9). task(job10). task(job11). task(job12). task(job13). task(job14). task(job15). task(job16). task(job17).
task(job18). task(job19). task(job20). task(job21). task(job22). task(job23). task(job24). task(job25). task(job26).
task(job27). task(job28). task(job29). task(job30). task(job31). task(job32). task(job33). task(job34). task(job35).
task(job36). task(job37). task(job38). task(job39).
%! unseen examples
neg(ready(job32)). neg(ready(job19)). neg(ready(job10)). neg(ready(job2)). neg(ready(job31)). neg(ready(job21)).
neg(ready(job6)). neg(ready(job1)). neg(ready(job38)). neg(ready(job28)). neg(ready(job11)). neg(ready(job29)).
neg(ready(job34)). neg(ready(job24)). neg(ready(job9)). neg(ready(job5)). neg(ready(job12)). neg(ready(job7)).
neg(ready(job4)). neg(ready(job35)). neg(ready(job3)). neg(ready(job30)).
pos(ready(job36)). pos(ready(job37)). pos(ready(job27)). pos(ready(job0)). pos(ready(job26)). pos(ready(job18)).
pos(ready(job20)). pos(ready(job13)). pos(ready(job16)). pos(ready(job8)). pos(ready(job14)). pos(ready(job22)).
pos(ready(job17)). pos(ready(job33)). pos(ready(job15)). pos(ready(job23)). pos(ready(job39)). pos(ready(job25)).
