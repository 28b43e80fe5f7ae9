%! task
age(ed, 35). age(ben, 28). age(tina, 22). age(bo, 31). age(amy, 23). age(uri, 64). age(kai, 64). age(zack, 52).
age(vera, 38). age(jo, 34). age(di, 24). age(rosa, 50). age(ned, 60). age(quinn, 32). age(cora, 24). age(dev, 59).
age(ada, 52). age(omar, 58). age(gia, 21). age(iris, 63). age(saul, 37). age(finn, 45). age(xena, 46). age(gus, 44).
boss(ben, ed). boss(tina, ben). boss(bo, ben). boss(amy, ben). boss(uri, bo). boss(kai, tina). boss(zack, uri).
boss(vera, zack). boss(jo, vera). boss(di, vera). boss(rosa, di). boss(ned, rosa). boss(quinn, di). boss(cora, jo).
boss(dev, cora). boss(ada, cora). boss(omar, cora). boss(gia, cora). boss(iris, cora). boss(saul, omar).
boss(finn, iris). boss(xena, finn). boss(gus, xena).
dept(ed, ops). dept(ben, legal). dept(tina, legal). dept(bo, sales). dept(amy, sales). dept(uri, it). dept(kai, ops).
dept(zack, it). dept(vera, it). dept(jo, legal). dept(di, it). dept(rosa, sales). dept(ned, sales). dept(quinn, it).
dept(cora, it). dept(dev, legal). dept(ada, legal). dept(omar, legal). dept(gia, legal). dept(iris, ops).
dept(saul, it). dept(finn, ops). dept(xena, legal). dept(gus, ops).
employee(ed). employee(ben). employee(tina). employee(bo). employee(amy). employee(uri). employee(kai).
employee(zack). employee(vera). employee(jo). employee(di). employee(rosa). employee(ned). employee(quinn).
employee(cora). employee(dev). employee(ada). employee(omar). employee(gia). employee(iris). employee(saul).
employee(finn). employee(xena). employee(gus).
remote(ed). remote(ben). remote(kai). remote(zack). remote(vera). remote(jo). remote(rosa). remote(ned).
remote(quinn). remote(dev). remote(ada). remote(omar). remote(gia). remote(iris).
years(ed, 19). years(ben, 0). years(tina, 14). years(bo, 13). years(amy, 4). years(uri, 16). years(kai, 15).
years(zack, 19). years(vera, 2). years(jo, 7). years(di, 12). years(rosa, 4). years(ned, 6). years(quinn, 16).
years(cora, 13). years(dev, 10). years(ada, 7). years(omar, 14). years(gia, 18). years(iris, 10). years(saul, 17).
years(finn, 20). years(xena, 12). years(gus, 0).
pos(older_than_boss(uri)). pos(older_than_boss(quinn)). pos(older_than_boss(iris)). pos(older_than_boss(dev)).
pos(older_than_boss(kai)). pos(older_than_boss(xena)). pos(older_than_boss(ada)). pos(older_than_boss(omar)).
pos(older_than_boss(ned)).
neg(older_than_boss(finn)). neg(older_than_boss(amy)). neg(older_than_boss(gia)). neg(older_than_boss(vera)).
neg(older_than_boss(cora)). neg(older_than_boss(ben)). neg(older_than_boss(jo)). neg(older_than_boss(zack)).
neg(older_than_boss(tina)). neg(older_than_boss(di)). neg(older_than_boss(saul)).
%! answer
older_than_boss(X) :- boss(X, B), age(X, A), age(B, C), A > C.
%! unseen facts
age(ada, 52). age(lou, 64). age(jo, 51). age(finn, 31). age(jack, 27). age(nora, 21). age(saul, 36). age(kit, 36).
age(pia, 35). age(dev, 59). age(finn1, 29). age(gus, 51). age(flo, 33). age(rosa, 47). age(yara, 38). age(hal, 38).
age(hugo1, 56). age(cora1, 40). age(lena, 44). age(ella1, 54). age(tina, 58). age(ella, 56). age(ed, 48).
age(dev1, 40). age(cora, 45). age(bo, 27). age(cy, 31). age(ada1, 26). age(uri, 42). age(kai, 50). age(iris, 36).
age(gia1, 45). age(gia, 29). age(ned, 51). age(ben, 31). age(walt, 52). age(ben1, 42). age(milo, 50). age(zack, 55).
age(mo, 49). age(hugo, 38). age(quinn, 29). age(ivy, 37). age(vera, 50). age(di, 50). age(xena, 54). age(amy, 28).
age(omar, 32).
boss(lou, ada). boss(jo, lou). boss(finn, jo). boss(jack, ada). boss(nora, ada). boss(saul, jo). boss(kit, jo).
boss(pia, saul). boss(dev, nora). boss(finn1, saul). boss(gus, saul). boss(flo, kit). boss(rosa, flo).
boss(yara, rosa). boss(hal, finn1). boss(hugo1, flo). boss(cora1, rosa). boss(lena, hugo1). boss(ella1, lena).
boss(tina, lena). boss(ella, lena). boss(ed, lena). boss(dev1, ella). boss(bo, cora). boss(cy, cora). boss(ada1, bo).
boss(uri, bo). boss(kai, ada1). boss(iris, cy). boss(gia1, iris). boss(gia, uri). boss(ned, uri). boss(ben, ned).
boss(walt, gia1). boss(ben1, gia). boss(milo, ben1). boss(zack, ben). boss(mo, ben). boss(hugo, zack).
boss(quinn, hugo). boss(ivy, quinn). boss(vera, mo). boss(di, ivy). boss(xena, hugo). boss(amy, quinn).
boss(omar, amy).
dept(ada, sales0). dept(lou, legal0). dept(jo, legal0). dept(finn, it0). dept(jack, it0). dept(nora, legal0).
dept(saul, sales0). dept(kit, sales0). dept(pia, it0). dept(dev, sales0). dept(finn1, it0). dept(gus, legal0).
dept(flo, ops0). dept(rosa, it0). dept(yara, sales0). dept(hal, legal0). dept(hugo1, it0). dept(cora1, legal0).
dept(lena, it0). dept(ella1, legal0). dept(tina, legal0). dept(ella, ops0). dept(ed, sales0). dept(dev1, legal0).
dept(cora, ops1). dept(bo, sales1). dept(cy, ops1). dept(ada1, it1). dept(uri, legal1). dept(kai, legal1).
dept(iris, ops1). dept(gia1, legal1). dept(gia, ops1). dept(ned, sales1). dept(ben, legal1). dept(walt, ops1).
dept(ben1, legal1). dept(milo, legal1). dept(zack, legal1). dept(mo, it1). dept(hugo, ops1). dept(quinn, it1).
dept(ivy, sales1). dept(vera, it1). dept(di, ops1). dept(xena, legal1). dept(amy, legal1). dept(omar, it1).
employee(ada). employee(lou). employee(jo). employee(finn). employee(jack). employee(nora). employee(saul).
employee(kit). employee(pia). employee(dev). employee(finn1). employee(gus). employee(flo). employee(rosa).
employee(yara). employee(hal). employee(hugo1). employee(cora1). employee(lena). employee(ella1). employee(tina).
employee(ella). employee(ed). employee(dev1). employee(cora). employee(bo). employee(cy). employee(ada1).
employee(uri). employee(kai). employee(iris). employee(gia1). employee(gia). employee(ned). employee(ben).
employee(walt). employee(ben1). employee(milo). employee(zack). employee(mo). employee(hugo). employee(quinn).
employee(ivy). employee(vera). employee(di). employee(xena). employee(amy). employee(omar).
remote(ada). remote(finn). remote(saul). remote(kit). remote(yara). remote(cora1). remote(tina). remote(ella).
remote(cora). remote(cy). remote(uri). remote(iris). remote(gia1). remote(gia). remote(walt). remote(milo).
remote(zack). remote(mo). remote(hugo). remote(quinn). remote(ivy). remote(di). remote(xena). remote(amy).
years(ada, 15). years(lou, 16). years(jo, 17). years(finn, 6). years(jack, 20). years(nora, 14). years(saul, 3).
years(kit, 18). years(pia, 20). years(dev, 16). years(finn1, 11). years(gus, 13). years(flo, 9). years(rosa, 8).
years(yara, 15). years(hal, 5). years(hugo1, 19). years(cora1, 10). years(lena, 16). years(ella1, 14).
years(tina, 19). years(ella, 6). years(ed, 16). years(dev1, 17). years(cora, 13). years(bo, 18). years(cy, 3).
years(ada1, 12). years(uri, 20). years(kai, 8). years(iris, 13). years(gia1, 16). years(gia, 20). years(ned, 15).
years(ben, 16). years(walt, 13). years(ben1, 4). years(milo, 0). years(zack, 15). years(mo, 4). years(hugo, 13).
years(quinn, 2). years(ivy, 8). years(vera, 16). years(di, 9). years(xena, 18). years(amy, 20). years(omar, 0).
%! unseen examples
neg(older_than_boss(dev1)). neg(older_than_boss(cora1)). neg(older_than_boss(flo)). neg(older_than_boss(bo)).
neg(older_than_boss(lena)). neg(older_than_boss(cy)). neg(older_than_boss(saul)). neg(older_than_boss(yara)).
neg(older_than_boss(ada)). neg(older_than_boss(finn)). neg(older_than_boss(gia)). neg(older_than_boss(hugo)).
neg(older_than_boss(cora)). neg(older_than_boss(jack)). neg(older_than_boss(finn1)). neg(older_than_boss(kit)).
neg(older_than_boss(pia)). neg(older_than_boss(nora)). neg(older_than_boss(amy)). neg(older_than_boss(jo)).
neg(older_than_boss(ben)). neg(older_than_boss(ada1)). neg(older_than_boss(quinn)).
pos(older_than_boss(walt)). pos(older_than_boss(lou)). pos(older_than_boss(ben1)). pos(older_than_boss(dev)).
pos(older_than_boss(kai)). pos(older_than_boss(iris)). pos(older_than_boss(xena)). pos(older_than_boss(ed)).
pos(older_than_boss(milo)). pos(older_than_boss(di)). pos(older_than_boss(ivy)). pos(older_than_boss(omar)).
pos(older_than_boss(ned)). pos(older_than_boss(hugo1)). pos(older_than_boss(ella1)). pos(older_than_boss(ella)).
pos(older_than_boss(gia1)). pos(older_than_boss(tina)). pos(older_than_boss(zack)). pos(older_than_boss(rosa)).
pos(older_than_boss(hal)). pos(older_than_boss(uri)). pos(older_than_boss(mo)). pos(older_than_boss(vera)).
pos(older_than_boss(gus)).
