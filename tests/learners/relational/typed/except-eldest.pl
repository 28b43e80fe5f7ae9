%! task
age(iris, 58). age(jo, 57). age(ben, 55). age(ivy, 43). age(kit, 43). age(quinn, 30). age(dev, 41). age(cora, 46).
age(ed, 45). age(gia, 28). age(walt, 55). age(lou, 28). age(milo, 27). age(saul, 45). age(vera, 45). age(uri, 63).
age(lena, 28). age(rosa, 25). age(jack, 41). age(finn, 55). age(flo, 31). age(hal, 22). age(xena, 22). age(nora, 21).
boss(jo, iris). boss(ben, iris). boss(ivy, ben). boss(kit, iris). boss(quinn, kit). boss(dev, kit). boss(cora, ben).
boss(ed, quinn). boss(gia, quinn). boss(walt, quinn). boss(lou, gia). boss(milo, gia). boss(saul, walt).
boss(vera, gia). boss(uri, milo). boss(lena, uri). boss(rosa, milo). boss(jack, lena). boss(finn, uri).
boss(flo, finn). boss(hal, rosa). boss(xena, hal). boss(nora, finn).
dept(iris, ops). dept(jo, sales). dept(ben, it). dept(ivy, ops). dept(kit, legal). dept(quinn, ops). dept(dev, it).
dept(cora, it). dept(ed, ops). dept(gia, legal). dept(walt, legal). dept(lou, it). dept(milo, ops).
dept(saul, sales). dept(vera, ops). dept(uri, it). dept(lena, legal). dept(rosa, it). dept(jack, legal).
dept(finn, ops). dept(flo, legal). dept(hal, it). dept(xena, it). dept(nora, legal).
employee(iris). employee(jo). employee(ben). employee(ivy). employee(kit). employee(quinn). employee(dev).
employee(cora). employee(ed). employee(gia). employee(walt). employee(lou). employee(milo). employee(saul).
employee(vera). employee(uri). employee(lena). employee(rosa). employee(jack). employee(finn). employee(flo).
employee(hal). employee(xena). employee(nora).
remote(jo). remote(ivy). remote(uri). remote(rosa). remote(jack). remote(flo).
years(iris, 3). years(jo, 18). years(ben, 4). years(ivy, 10). years(kit, 8). years(quinn, 4). years(dev, 7).
years(cora, 7). years(ed, 0). years(gia, 1). years(walt, 6). years(lou, 13). years(milo, 5). years(saul, 16).
years(vera, 7). years(uri, 19). years(lena, 6). years(rosa, 10). years(jack, 17). years(finn, 10). years(flo, 9).
years(hal, 17). years(xena, 7). years(nora, 18).
pos(eldest(iris)). pos(eldest(walt)). pos(eldest(uri)). pos(eldest(jo)).
neg(eldest(xena)). neg(eldest(cora)). neg(eldest(dev)). neg(eldest(vera)). neg(eldest(nora)). neg(eldest(hal)).
neg(eldest(finn)). neg(eldest(ben)). neg(eldest(jack)). neg(eldest(quinn)). neg(eldest(saul)). neg(eldest(flo)).
neg(eldest(lou)). neg(eldest(milo)). neg(eldest(rosa)). neg(eldest(ivy)). neg(eldest(ed)). neg(eldest(lena)).
neg(eldest(kit)).
%! answer
eldest(X) :- dept(X, D), age(X, A), \+ (dept(Y, D), age(Y, B), B > A).
%! unseen facts
age(saul, 32). age(finn, 59). age(gia1, 33). age(walt, 32). age(gus, 53). age(jo, 58). age(vera, 25). age(iris, 59).
age(ella1, 57). age(ed, 59). age(kit, 59). age(hal, 32). age(nora, 50). age(omar, 36). age(quinn, 54). age(ada1, 51).
age(finn1, 52). age(jack, 27). age(rosa, 41). age(yara, 42). age(flo, 57). age(hugo1, 58). age(bo, 31).
age(xena, 60). age(lena, 46). age(cora, 36). age(ben1, 36). age(amy, 35). age(hugo, 29). age(ned, 35). age(ivy, 58).
age(pia, 37). age(ben, 63). age(zack, 64). age(ada, 60). age(mo, 32). age(dev1, 62). age(dev, 44). age(cora1, 26).
age(kai, 26). age(gia, 41). age(uri, 21). age(di, 51). age(cy, 64). age(ella, 23). age(milo, 45). age(tina, 57).
age(lou, 56).
boss(finn, saul). boss(gia1, saul). boss(walt, finn). boss(gus, walt). boss(jo, gus). boss(vera, gus).
boss(iris, gus). boss(ella1, iris). boss(ed, jo). boss(kit, jo). boss(hal, iris). boss(nora, ella1). boss(omar, kit).
boss(quinn, hal). boss(ada1, kit). boss(finn1, ada1). boss(jack, nora). boss(rosa, jack). boss(yara, rosa).
boss(flo, ada1). boss(hugo1, yara). boss(bo, flo). boss(xena, hugo1). boss(cora, lena). boss(ben1, cora).
boss(amy, lena). boss(hugo, cora). boss(ned, amy). boss(ivy, ben1). boss(pia, hugo). boss(ben, ivy).
boss(zack, hugo). boss(ada, ben). boss(mo, ivy). boss(dev1, pia). boss(dev, ada). boss(cora1, dev). boss(kai, mo).
boss(gia, cora1). boss(uri, cora1). boss(di, uri). boss(cy, di). boss(ella, uri). boss(milo, di). boss(tina, milo).
boss(lou, tina).
dept(saul, legal0). dept(finn, ops0). dept(gia1, sales0). dept(walt, it0). dept(gus, ops0). dept(jo, legal0).
dept(vera, sales0). dept(iris, ops0). dept(ella1, ops0). dept(ed, it0). dept(kit, it0). dept(hal, sales0).
dept(nora, it0). dept(omar, ops0). dept(quinn, sales0). dept(ada1, ops0). dept(finn1, legal0). dept(jack, ops0).
dept(rosa, legal0). dept(yara, legal0). dept(flo, it0). dept(hugo1, it0). dept(bo, legal0). dept(xena, ops0).
dept(lena, legal1). dept(cora, ops1). dept(ben1, sales1). dept(amy, ops1). dept(hugo, it1). dept(ned, it1).
dept(ivy, legal1). dept(pia, it1). dept(ben, sales1). dept(zack, ops1). dept(ada, it1). dept(mo, ops1).
dept(dev1, sales1). dept(dev, legal1). dept(cora1, sales1). dept(kai, it1). dept(gia, it1). dept(uri, sales1).
dept(di, sales1). dept(cy, it1). dept(ella, sales1). dept(milo, sales1). dept(tina, ops1). dept(lou, sales1).
employee(saul). employee(finn). employee(gia1). employee(walt). employee(gus). employee(jo). employee(vera).
employee(iris). employee(ella1). employee(ed). employee(kit). employee(hal). employee(nora). employee(omar).
employee(quinn). employee(ada1). employee(finn1). employee(jack). employee(rosa). employee(yara). employee(flo).
employee(hugo1). employee(bo). employee(xena). employee(lena). employee(cora). employee(ben1). employee(amy).
employee(hugo). employee(ned). employee(ivy). employee(pia). employee(ben). employee(zack). employee(ada).
employee(mo). employee(dev1). employee(dev). employee(cora1). employee(kai). employee(gia). employee(uri).
employee(di). employee(cy). employee(ella). employee(milo). employee(tina). employee(lou).
remote(jo). remote(iris). remote(kit). remote(hal). remote(omar). remote(quinn). remote(hugo1). remote(cora).
remote(amy). remote(hugo). remote(pia). remote(ben). remote(zack). remote(mo). remote(dev1). remote(dev).
remote(cora1). remote(cy). remote(ella).
years(saul, 17). years(finn, 5). years(gia1, 3). years(walt, 13). years(gus, 6). years(jo, 4). years(vera, 6).
years(iris, 9). years(ella1, 18). years(ed, 9). years(kit, 19). years(hal, 2). years(nora, 2). years(omar, 20).
years(quinn, 20). years(ada1, 2). years(finn1, 15). years(jack, 4). years(rosa, 7). years(yara, 11). years(flo, 20).
years(hugo1, 3). years(bo, 12). years(xena, 18). years(lena, 14). years(cora, 2). years(ben1, 0). years(amy, 14).
years(hugo, 9). years(ned, 19). years(ivy, 18). years(pia, 7). years(ben, 0). years(zack, 15). years(ada, 1).
years(mo, 8). years(dev1, 3). years(dev, 15). years(cora1, 12). years(kai, 1). years(gia, 11). years(uri, 10).
years(di, 7). years(cy, 14). years(ella, 3). years(milo, 1). years(tina, 16). years(lou, 2).
%! unseen examples
neg(eldest(ned)). neg(eldest(saul)). neg(eldest(flo)). neg(eldest(iris)). neg(eldest(ben1)). neg(eldest(ada1)).
neg(eldest(rosa)). neg(eldest(amy)). neg(eldest(uri)). neg(eldest(ella1)). neg(eldest(cora)). neg(eldest(hugo)).
neg(eldest(ada)). neg(eldest(mo)). neg(eldest(bo)). neg(eldest(vera)). neg(eldest(gus)). neg(eldest(dev)).
neg(eldest(nora)). neg(eldest(gia1)). neg(eldest(finn)). neg(eldest(finn1)). neg(eldest(dev1)). neg(eldest(yara)).
neg(eldest(jack)). neg(eldest(kai)). neg(eldest(ella)). neg(eldest(pia)). neg(eldest(lena)). neg(eldest(omar)).
neg(eldest(hal)). neg(eldest(di)). neg(eldest(hugo1)). neg(eldest(lou)). neg(eldest(milo)). neg(eldest(gia)).
neg(eldest(cora1)). neg(eldest(tina)). neg(eldest(walt)).
pos(eldest(xena)). pos(eldest(cy)). pos(eldest(zack)). pos(eldest(ben)). pos(eldest(quinn)). pos(eldest(ivy)).
pos(eldest(ed)). pos(eldest(jo)). pos(eldest(kit)).
