%! task
age(cora, 26). age(zack, 41). age(tina, 32). age(flo, 59). age(vera, 56). age(quinn, 34). age(jack, 51).
age(iris, 54). age(hugo, 37). age(amy, 53). age(gus, 24). age(lena, 50). age(jo, 63). age(uri, 54). age(walt, 56).
age(finn, 46). age(bo, 56). age(kai, 61). age(ivy, 35). age(ben, 45). age(saul, 59). age(kit, 47). age(ed, 36).
age(lou, 28).
boss(zack, cora). boss(tina, cora). boss(flo, cora). boss(vera, tina). boss(quinn, flo). boss(jack, vera).
boss(iris, quinn). boss(hugo, jack). boss(amy, quinn). boss(gus, quinn). boss(lena, amy). boss(jo, lena).
boss(uri, lena). boss(walt, jo). boss(finn, uri). boss(bo, lena). boss(kai, uri). boss(ivy, finn). boss(ben, ivy).
boss(saul, ben). boss(kit, bo). boss(ed, ivy). boss(lou, ivy).
dept(cora, sales). dept(zack, legal). dept(tina, sales). dept(flo, ops). dept(vera, it). dept(quinn, sales).
dept(jack, ops). dept(iris, it). dept(hugo, sales). dept(amy, legal). dept(gus, sales). dept(lena, legal).
dept(jo, sales). dept(uri, it). dept(walt, it). dept(finn, legal). dept(bo, legal). dept(kai, it). dept(ivy, ops).
dept(ben, it). dept(saul, it). dept(kit, ops). dept(ed, it). dept(lou, sales).
employee(cora). employee(zack). employee(tina). employee(flo). employee(vera). employee(quinn). employee(jack).
employee(iris). employee(hugo). employee(amy). employee(gus). employee(lena). employee(jo). employee(uri).
employee(walt). employee(finn). employee(bo). employee(kai). employee(ivy). employee(ben). employee(saul).
employee(kit). employee(ed). employee(lou).
remote(flo). remote(jack). remote(iris). remote(uri). remote(lou).
years(cora, 7). years(zack, 20). years(tina, 3). years(flo, 4). years(vera, 18). years(quinn, 11). years(jack, 4).
years(iris, 20). years(hugo, 18). years(amy, 0). years(gus, 6). years(lena, 9). years(jo, 7). years(uri, 12).
years(walt, 14). years(finn, 0). years(bo, 9). years(kai, 16). years(ivy, 5). years(ben, 12). years(saul, 10).
years(kit, 0). years(ed, 13). years(lou, 0).
pos(above(flo,bo)). pos(above(cora,hugo)). pos(above(flo,kit)). pos(above(cora,tina)). pos(above(quinn,gus)).
pos(above(lena,jo)). pos(above(uri,ben)). pos(above(cora,kai)). pos(above(quinn,uri)). pos(above(quinn,jo)).
pos(above(vera,hugo)). pos(above(cora,lena)).
neg(above(bo,hugo)). neg(above(ben,flo)). neg(above(gus,hugo)). neg(above(hugo,ed)). neg(above(vera,kit)).
neg(above(iris,bo)). neg(above(ben,lou)). neg(above(flo,tina)). neg(above(tina,gus)). neg(above(ed,kai)).
neg(above(zack,hugo)). neg(above(zack,jo)). neg(above(ivy,ivy)). neg(above(zack,ben)).
%! answer
above(X, Y) :- boss(Y, X).
above(X, Y) :- boss(Y, Z), above(X, Z).
%! unseen facts
age(lou, 43). age(yara, 61). age(cora1, 53). age(walt, 33). age(quinn, 63). age(xena, 59). age(rosa, 59).
age(jo, 50). age(amy, 26). age(kit, 59). age(dev, 23). age(iris, 56). age(omar, 35). age(ivy, 21). age(mo, 25).
age(gia, 24). age(milo, 31). age(vera, 47). age(ada, 33). age(ada1, 53). age(kai, 52). age(cora, 32). age(jack, 24).
age(uri, 45). age(gia1, 64). age(flo, 32). age(tina, 32). age(hugo, 48). age(finn, 25). age(lena, 49). age(ed, 23).
age(saul, 56). age(di, 42). age(dev1, 30). age(ella, 26). age(cy, 36). age(ben1, 64). age(hugo1, 55). age(pia, 63).
age(hal, 25). age(nora, 23). age(ned, 49). age(gus, 51). age(ella1, 60). age(bo, 42). age(finn1, 53). age(zack, 51).
age(ben, 38).
boss(yara, lou). boss(cora1, lou). boss(walt, lou). boss(quinn, lou). boss(xena, yara). boss(rosa, cora1).
boss(jo, cora1). boss(amy, rosa). boss(kit, amy). boss(dev, rosa). boss(iris, amy). boss(omar, amy). boss(ivy, kit).
boss(mo, iris). boss(gia, ivy). boss(milo, mo). boss(vera, milo). boss(ada, milo). boss(ada1, vera). boss(kai, vera).
boss(cora, kai). boss(jack, kai). boss(uri, ada). boss(flo, gia1). boss(tina, gia1). boss(hugo, gia1).
boss(finn, gia1). boss(lena, tina). boss(ed, tina). boss(saul, ed). boss(di, lena). boss(dev1, finn).
boss(ella, lena). boss(cy, di). boss(ben1, dev1). boss(hugo1, cy). boss(pia, ben1). boss(hal, hugo1). boss(nora, cy).
boss(ned, hugo1). boss(gus, hal). boss(ella1, hal). boss(bo, nora). boss(finn1, ella1). boss(zack, ella1).
boss(ben, gus).
dept(lou, it0). dept(yara, legal0). dept(cora1, legal0). dept(walt, legal0). dept(quinn, it0). dept(xena, legal0).
dept(rosa, ops0). dept(jo, ops0). dept(amy, it0). dept(kit, it0). dept(dev, sales0). dept(iris, ops0).
dept(omar, legal0). dept(ivy, sales0). dept(mo, it0). dept(gia, legal0). dept(milo, ops0). dept(vera, legal0).
dept(ada, legal0). dept(ada1, it0). dept(kai, ops0). dept(cora, ops0). dept(jack, ops0). dept(uri, sales0).
dept(gia1, it1). dept(flo, it1). dept(tina, sales1). dept(hugo, sales1). dept(finn, ops1). dept(lena, legal1).
dept(ed, it1). dept(saul, legal1). dept(di, sales1). dept(dev1, legal1). dept(ella, sales1). dept(cy, sales1).
dept(ben1, it1). dept(hugo1, legal1). dept(pia, ops1). dept(hal, it1). dept(nora, sales1). dept(ned, sales1).
dept(gus, it1). dept(ella1, sales1). dept(bo, ops1). dept(finn1, it1). dept(zack, it1). dept(ben, it1).
employee(lou). employee(yara). employee(cora1). employee(walt). employee(quinn). employee(xena). employee(rosa).
employee(jo). employee(amy). employee(kit). employee(dev). employee(iris). employee(omar). employee(ivy).
employee(mo). employee(gia). employee(milo). employee(vera). employee(ada). employee(ada1). employee(kai).
employee(cora). employee(jack). employee(uri). employee(gia1). employee(flo). employee(tina). employee(hugo).
employee(finn). employee(lena). employee(ed). employee(saul). employee(di). employee(dev1). employee(ella).
employee(cy). employee(ben1). employee(hugo1). employee(pia). employee(hal). employee(nora). employee(ned).
employee(gus). employee(ella1). employee(bo). employee(finn1). employee(zack). employee(ben).
remote(lou). remote(cora1). remote(dev). remote(iris). remote(omar). remote(mo). remote(vera). remote(ada1).
remote(jack). remote(uri). remote(tina). remote(dev1). remote(ella). remote(hugo1). remote(gus). remote(finn1).
remote(zack). remote(ben).
years(lou, 16). years(yara, 1). years(cora1, 1). years(walt, 15). years(quinn, 20). years(xena, 19). years(rosa, 18).
years(jo, 12). years(amy, 13). years(kit, 3). years(dev, 11). years(iris, 10). years(omar, 17). years(ivy, 9).
years(mo, 0). years(gia, 9). years(milo, 1). years(vera, 10). years(ada, 5). years(ada1, 11). years(kai, 1).
years(cora, 6). years(jack, 9). years(uri, 15). years(gia1, 16). years(flo, 16). years(tina, 16). years(hugo, 0).
years(finn, 11). years(lena, 11). years(ed, 16). years(saul, 19). years(di, 12). years(dev1, 1). years(ella, 3).
years(cy, 9). years(ben1, 13). years(hugo1, 16). years(pia, 14). years(hal, 2). years(nora, 18). years(ned, 2).
years(gus, 13). years(ella1, 10). years(bo, 17). years(finn1, 5). years(zack, 19). years(ben, 8).
%! unseen examples
neg(above(walt,dev1)). neg(above(xena,kit)). neg(above(flo,omar)). neg(above(ned,kit)). neg(above(hugo,iris)).
neg(above(dev,gia)). neg(above(walt,saul)). neg(above(flo,uri)). neg(above(lena,tina)). neg(above(hugo,dev1)).
neg(above(rosa,ed)). neg(above(walt,nora)). neg(above(ella1,di)). neg(above(tina,iris)). neg(above(dev,bo)).
neg(above(ben,mo)). neg(above(ada1,quinn)). neg(above(ben,jo)). neg(above(ben1,nora)). neg(above(lena,cora)).
neg(above(walt,jo)). neg(above(kit,uri)). neg(above(uri,uri)). neg(above(bo,dev)). neg(above(lena,quinn)).
neg(above(kai,quinn)). neg(above(gia,kit)). neg(above(cy,kai)). neg(above(ada,vera)). neg(above(ella1,ella)).
neg(above(hugo1,iris)). neg(above(amy,flo)). neg(above(vera,iris)). neg(above(milo,saul)). neg(above(dev,di)).
neg(above(ned,cora)). neg(above(lena,mo)). neg(above(uri,yara)). neg(above(ella,mo)). neg(above(pia,vera)).
neg(above(gus,jo)). neg(above(finn,omar)). neg(above(ivy,ben)). neg(above(cy,ed)). neg(above(quinn,zack)).
neg(above(ben,xena)). neg(above(hugo,hugo1)). neg(above(kit,hugo)). neg(above(di,rosa)). neg(above(quinn,ada1)).
neg(above(ella,saul)). neg(above(ella1,jack)). neg(above(ben,lou)). neg(above(walt,pia)). neg(above(ed,uri)).
neg(above(bo,uri)). neg(above(ned,omar)). neg(above(uri,lena)). neg(above(cora,tina)). neg(above(hal,finn)).
pos(above(ben1,pia)). pos(above(lena,nora)). pos(above(rosa,cora)). pos(above(tina,hal)). pos(above(vera,cora)).
pos(above(milo,uri)). pos(above(lena,ben)). pos(above(lena,ned)). pos(above(iris,uri)). pos(above(rosa,vera)).
pos(above(lou,cora1)). pos(above(cora1,jo)). pos(above(vera,kai)). pos(above(di,hugo1)). pos(above(hugo1,ned)).
pos(above(gia1,ella)). pos(above(amy,milo)). pos(above(lena,gus)). pos(above(amy,uri)). pos(above(iris,jack)).
pos(above(cy,gus)). pos(above(hal,ben)). pos(above(milo,jack)). pos(above(iris,milo)). pos(above(lena,cy)).
pos(above(hugo1,ben)). pos(above(iris,kai)). pos(above(amy,ivy)). pos(above(nora,bo)). pos(above(mo,kai)).
pos(above(rosa,omar)). pos(above(mo,ada1)). pos(above(hugo1,gus)). pos(above(cy,finn1)). pos(above(cy,hal)).
pos(above(lou,uri)). pos(above(rosa,amy)). pos(above(cora1,ada1)). pos(above(gia1,saul)). pos(above(di,bo)).
