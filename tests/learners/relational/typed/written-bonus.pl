%! task
age(hal, 53). age(walt, 47). age(finn, 25). age(mo, 25). age(xena, 43). age(cora, 40). age(bo, 41). age(gia, 26).
age(saul, 63). age(yara, 22). age(gus, 41). age(uri, 38). age(flo, 63). age(zack, 56). age(ella, 24). age(lou, 41).
age(lena, 53). age(cy, 49). age(ada, 62). age(iris, 63). age(milo, 49). age(ben, 62). age(tina, 45). age(kai, 38).
boss(walt, hal). boss(finn, hal). boss(mo, hal). boss(xena, walt). boss(cora, xena). boss(bo, xena). boss(gia, finn).
boss(saul, bo). boss(yara, cora). boss(gus, yara). boss(uri, yara). boss(flo, gus). boss(zack, yara).
boss(ella, flo). boss(lou, gus). boss(lena, flo). boss(cy, flo). boss(ada, lou). boss(iris, ada). boss(milo, cy).
boss(ben, cy). boss(tina, iris). boss(kai, milo).
dept(hal, ops). dept(walt, sales). dept(finn, legal). dept(mo, it). dept(xena, it). dept(cora, it). dept(bo, it).
dept(gia, it). dept(saul, legal). dept(yara, it). dept(gus, sales). dept(uri, ops). dept(flo, it). dept(zack, sales).
dept(ella, sales). dept(lou, sales). dept(lena, it). dept(cy, sales). dept(ada, ops). dept(iris, ops).
dept(milo, sales). dept(ben, legal). dept(tina, legal). dept(kai, it).
employee(hal). employee(walt). employee(finn). employee(mo). employee(xena). employee(cora). employee(bo).
employee(gia). employee(saul). employee(yara). employee(gus). employee(uri). employee(flo). employee(zack).
employee(ella). employee(lou). employee(lena). employee(cy). employee(ada). employee(iris). employee(milo).
employee(ben). employee(tina). employee(kai).
remote(walt). remote(cora). remote(flo). remote(zack). remote(ella). remote(lena). remote(cy).
years(hal, 17). years(walt, 16). years(finn, 7). years(mo, 8). years(xena, 19). years(cora, 20). years(bo, 3).
years(gia, 17). years(saul, 4). years(yara, 4). years(gus, 9). years(uri, 20). years(flo, 17). years(zack, 2).
years(ella, 7). years(lou, 9). years(lena, 20). years(cy, 4). years(ada, 0). years(iris, 14). years(milo, 8).
years(ben, 0). years(tina, 11). years(kai, 11).
bonus(X) :- boss(_, X).
pos(bonus(walt)). pos(bonus(ella)). pos(bonus(gus)). pos(bonus(zack)). pos(bonus(xena)). pos(bonus(yara)).
pos(bonus(milo)). pos(bonus(cora)). pos(bonus(lou)). pos(bonus(bo)). pos(bonus(iris)). pos(bonus(cy)).
pos(bonus(hal)). pos(bonus(ada)). pos(bonus(finn)). pos(bonus(flo)).
neg(bonus(saul)). neg(bonus(gia)). neg(bonus(kai)). neg(bonus(uri)). neg(bonus(tina)). neg(bonus(ben)).
neg(bonus(mo)).
%! answer
bonus(X) :- boss(_, X).
bonus(X) :- remote(X).
%! unseen facts
age(xena, 43). age(kai, 51). age(tina, 36). age(cora1, 44). age(hugo, 46). age(ada, 25). age(uri, 39). age(ada1, 30).
age(finn, 22). age(jo, 54). age(hal, 58). age(omar, 39). age(gus, 25). age(finn1, 52). age(kit, 56). age(nora, 48).
age(flo, 25). age(milo, 33). age(rosa, 50). age(saul, 26). age(ella1, 42). age(mo, 31). age(bo, 33). age(dev, 49).
age(zack, 28). age(amy, 64). age(cy, 25). age(ivy, 52). age(hugo1, 47). age(dev1, 25). age(ben, 45). age(cora, 64).
age(walt, 63). age(ed, 24). age(ned, 36). age(yara, 43). age(di, 36). age(lena, 29). age(gia1, 60). age(gia, 55).
age(jack, 40). age(lou, 30). age(pia, 39). age(vera, 24). age(quinn, 36). age(ben1, 49). age(ella, 28).
age(iris, 34).
boss(kai, xena). boss(tina, xena). boss(cora1, kai). boss(hugo, cora1). boss(ada, xena). boss(uri, hugo).
boss(ada1, ada). boss(finn, ada1). boss(jo, ada). boss(hal, finn). boss(omar, jo). boss(gus, hal). boss(finn1, hal).
boss(kit, omar). boss(nora, omar). boss(flo, gus). boss(milo, kit). boss(rosa, kit). boss(saul, milo).
boss(ella1, saul). boss(mo, saul). boss(bo, saul). boss(dev, ella1). boss(amy, zack). boss(cy, zack). boss(ivy, cy).
boss(hugo1, zack). boss(dev1, hugo1). boss(ben, cy). boss(cora, dev1). boss(walt, cora). boss(ed, dev1).
boss(ned, ben). boss(yara, ned). boss(di, yara). boss(lena, yara). boss(gia1, di). boss(gia, yara). boss(jack, di).
boss(lou, di). boss(pia, lena). boss(vera, lou). boss(quinn, gia). boss(ben1, pia). boss(ella, vera).
boss(iris, vera).
dept(xena, sales0). dept(kai, sales0). dept(tina, ops0). dept(cora1, ops0). dept(hugo, legal0). dept(ada, legal0).
dept(uri, sales0). dept(ada1, legal0). dept(finn, legal0). dept(jo, it0). dept(hal, ops0). dept(omar, sales0).
dept(gus, legal0). dept(finn1, it0). dept(kit, legal0). dept(nora, ops0). dept(flo, it0). dept(milo, ops0).
dept(rosa, ops0). dept(saul, legal0). dept(ella1, it0). dept(mo, it0). dept(bo, it0). dept(dev, legal0).
dept(zack, legal1). dept(amy, legal1). dept(cy, it1). dept(ivy, legal1). dept(hugo1, legal1). dept(dev1, legal1).
dept(ben, ops1). dept(cora, legal1). dept(walt, legal1). dept(ed, it1). dept(ned, sales1). dept(yara, legal1).
dept(di, it1). dept(lena, it1). dept(gia1, legal1). dept(gia, it1). dept(jack, legal1). dept(lou, sales1).
dept(pia, sales1). dept(vera, sales1). dept(quinn, sales1). dept(ben1, sales1). dept(ella, ops1). dept(iris, it1).
employee(xena). employee(kai). employee(tina). employee(cora1). employee(hugo). employee(ada). employee(uri).
employee(ada1). employee(finn). employee(jo). employee(hal). employee(omar). employee(gus). employee(finn1).
employee(kit). employee(nora). employee(flo). employee(milo). employee(rosa). employee(saul). employee(ella1).
employee(mo). employee(bo). employee(dev). employee(zack). employee(amy). employee(cy). employee(ivy).
employee(hugo1). employee(dev1). employee(ben). employee(cora). employee(walt). employee(ed). employee(ned).
employee(yara). employee(di). employee(lena). employee(gia1). employee(gia). employee(jack). employee(lou).
employee(pia). employee(vera). employee(quinn). employee(ben1). employee(ella). employee(iris).
remote(cora1). remote(ada). remote(finn). remote(finn1). remote(flo). remote(saul). remote(bo). remote(zack).
remote(amy). remote(cy). remote(ivy). remote(ben). remote(walt). remote(ed). remote(gia1). remote(quinn).
years(xena, 8). years(kai, 18). years(tina, 12). years(cora1, 7). years(hugo, 15). years(ada, 15). years(uri, 4).
years(ada1, 8). years(finn, 11). years(jo, 3). years(hal, 17). years(omar, 5). years(gus, 15). years(finn1, 7).
years(kit, 16). years(nora, 12). years(flo, 3). years(milo, 0). years(rosa, 15). years(saul, 13). years(ella1, 10).
years(mo, 4). years(bo, 17). years(dev, 3). years(zack, 3). years(amy, 18). years(cy, 0). years(ivy, 12).
years(hugo1, 14). years(dev1, 13). years(ben, 0). years(cora, 6). years(walt, 11). years(ed, 4). years(ned, 13).
years(yara, 9). years(di, 11). years(lena, 17). years(gia1, 7). years(gia, 16). years(jack, 10). years(lou, 11).
years(pia, 11). years(vera, 20). years(quinn, 16). years(ben1, 3). years(ella, 2). years(iris, 3).
%! unseen examples
neg(bonus(uri)). neg(bonus(rosa)). neg(bonus(tina)). neg(bonus(dev)). neg(bonus(nora)). neg(bonus(ella)).
neg(bonus(mo)). neg(bonus(iris)). neg(bonus(jack)). neg(bonus(ben1)).
pos(bonus(finn)). pos(bonus(ada)). pos(bonus(cy)). pos(bonus(hugo1)). pos(bonus(xena)). pos(bonus(amy)).
pos(bonus(saul)). pos(bonus(gia1)). pos(bonus(kai)). pos(bonus(omar)). pos(bonus(hugo)). pos(bonus(ned)).
pos(bonus(flo)). pos(bonus(jo)). pos(bonus(ed)). pos(bonus(cora1)). pos(bonus(ada1)). pos(bonus(zack)).
pos(bonus(vera)). pos(bonus(ella1)). pos(bonus(kit)). pos(bonus(ben)). pos(bonus(hal)). pos(bonus(di)).
pos(bonus(walt)). pos(bonus(quinn)). pos(bonus(gus)). pos(bonus(milo)). pos(bonus(finn1)). pos(bonus(pia)).
pos(bonus(ivy)). pos(bonus(bo)). pos(bonus(gia)). pos(bonus(lena)). pos(bonus(lou)). pos(bonus(dev1)).
pos(bonus(yara)). pos(bonus(cora)).
