%! task
done(job1). done(job3). done(job4). done(job6). done(job8). done(job9). done(job13). done(job14). done(job15).
done(job16). done(job17). done(job18).
needs(job3, job2). needs(job5, job1). needs(job5, job0). needs(job6, job3). needs(job6, job1). needs(job7, job1).
needs(job7, job6). needs(job10, job1). needs(job11, job4). needs(job11, job2). needs(job12, job11).
needs(job12, job2). needs(job14, job5). needs(job14, job6). needs(job16, job10). needs(job17, job14).
needs(job18, job14).
task(job0). task(job1). task(job2). task(job3). task(job4). task(job5). task(job6). task(job7). task(job8).
task(job9). task(job10). task(job11). task(job12). task(job13). task(job14). task(job15). task(job16). task(job17).
task(job18). task(job19).
depends(X, Y) :- needs(X, Z), depends(Z, Y).
pos(depends(job18,job5)). pos(depends(job5,job0)). pos(depends(job18,job1)). pos(depends(job18,job0)).
pos(depends(job17,job0)). pos(depends(job11,job4)). pos(depends(job10,job1)). pos(depends(job16,job10)).
pos(depends(job5,job1)). pos(depends(job14,job2)).
neg(depends(job6,job14)). neg(depends(job10,job18)). neg(depends(job4,job12)). neg(depends(job11,job7)).
neg(depends(job15,job9)). neg(depends(job4,job10)). neg(depends(job6,job12)). neg(depends(job11,job3)).
neg(depends(job12,job17)). neg(depends(job7,job8)). neg(depends(job19,job3)). neg(depends(job0,job12)).
%! answer
depends(X, Y) :- needs(X, Y).
depends(X, Y) :- needs(X, Z), depends(Z, Y).
%! unseen facts
done(job0). done(job1). done(job2). done(job4). done(job12). done(job13). done(job16). done(job17). done(job20).
done(job21). done(job22). done(job27). done(job28). done(job29). done(job34). done(job37). done(job39).
needs(job1, job0). needs(job2, job0). needs(job3, job0). needs(job4, job0). needs(job5, job3). needs(job8, job4).
needs(job8, job5). needs(job9, job6). needs(job11, job0). needs(job12, job11). needs(job13, job2).
needs(job14, job11). needs(job14, job6). needs(job15, job12). needs(job15, job10). needs(job16, job7).
needs(job17, job6). needs(job18, job6). needs(job18, job14). needs(job19, job12). needs(job19, job9).
needs(job20, job2). needs(job21, job3). needs(job21, job18). needs(job22, job11). needs(job23, job10).
needs(job24, job14). needs(job24, job7). needs(job26, job11). needs(job27, job13). needs(job28, job10).
needs(job28, job4). needs(job29, job7). needs(job30, job15). needs(job30, job22). needs(job32, job24).
needs(job32, job16). needs(job34, job28). needs(job36, job19). needs(job36, job28). needs(job37, job10).
needs(job38, job21). needs(job38, job33). needs(job39, job30). needs(job39, job38).
task(job0). task(job1). task(job2). task(job3). task(job4). task(job5). task(job6). task(job7). task(job8).
task(job9). task(job10). task(job11). task(job12). task(job13). task(job14). task(job15). task(job16). task(job17).
task(job18). task(job19). task(job20). task(job21). task(job22). task(job23). task(job24). task(job25). task(job26).
task(job27). task(job28). task(job29). task(job30). task(job31). task(job32). task(job33). task(job34). task(job35).
task(job36). task(job37). task(job38). task(job39).
%! unseen examples
neg(depends(job33,job34)). neg(depends(job13,job4)). neg(depends(job36,job15)). neg(depends(job39,job8)).
neg(depends(job17,job37)). neg(depends(job27,job26)). neg(depends(job27,job34)). neg(depends(job37,job9)).
neg(depends(job32,job1)). neg(depends(job10,job31)). neg(depends(job11,job1)). neg(depends(job6,job12)).
neg(depends(job23,job11)). neg(depends(job34,job29)). neg(depends(job3,job21)). neg(depends(job12,job34)).
neg(depends(job11,job31)). neg(depends(job16,job24)). neg(depends(job39,job20)). neg(depends(job21,job36)).
neg(depends(job6,job8)). neg(depends(job34,job18)). neg(depends(job16,job19)). neg(depends(job4,job31)).
neg(depends(job15,job39)). neg(depends(job33,job14)). neg(depends(job27,job19)). neg(depends(job27,job31)).
neg(depends(job2,job3)). neg(depends(job18,job9)). neg(depends(job14,job33)). neg(depends(job6,job19)).
neg(depends(job8,job2)). neg(depends(job2,job5)). neg(depends(job4,job29)). neg(depends(job0,job35)).
neg(depends(job37,job18)). neg(depends(job33,job37)). neg(depends(job2,job24)). neg(depends(job22,job2)).
neg(depends(job3,job7)). neg(depends(job20,job30)). neg(depends(job33,job5)). neg(depends(job24,job35)).
neg(depends(job5,job35)). neg(depends(job2,job33)). neg(depends(job38,job8)). neg(depends(job38,job34)).
neg(depends(job18,job36)). neg(depends(job11,job16)). neg(depends(job6,job38)). neg(depends(job9,job36)).
neg(depends(job5,job22)). neg(depends(job9,job32)). neg(depends(job37,job20)). neg(depends(job39,job39)).
neg(depends(job24,job2)). neg(depends(job36,job21)). neg(depends(job0,job30)). neg(depends(job24,job28)).
pos(depends(job21,job18)). pos(depends(job4,job0)). pos(depends(job20,job0)). pos(depends(job16,job7)).
pos(depends(job36,job9)). pos(depends(job34,job10)). pos(depends(job19,job6)). pos(depends(job15,job11)).
pos(depends(job36,job6)). pos(depends(job14,job0)). pos(depends(job32,job11)). pos(depends(job8,job5)).
pos(depends(job30,job12)). pos(depends(job32,job24)). pos(depends(job24,job6)). pos(depends(job39,job18)).
pos(depends(job30,job0)). pos(depends(job8,job0)). pos(depends(job1,job0)). pos(depends(job30,job15)).
pos(depends(job34,job4)). pos(depends(job22,job11)). pos(depends(job38,job6)). pos(depends(job19,job12)).
pos(depends(job28,job0)). pos(depends(job22,job0)). pos(depends(job36,job19)). pos(depends(job24,job0)).
pos(depends(job14,job6)). pos(depends(job5,job3)). pos(depends(job21,job14)). pos(depends(job19,job11)).
pos(depends(job8,job4)). pos(depends(job26,job11)). pos(depends(job36,job4)). pos(depends(job15,job12)).
pos(depends(job39,job38)). pos(depends(job21,job0)). pos(depends(job14,job11)). pos(depends(job29,job7)).
