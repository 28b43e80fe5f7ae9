%! task
age(omar, 33). age(tina, 55). age(amy, 34). age(bo, 35). age(jo, 39). age(kit, 29). age(rosa, 53). age(yara, 32).
age(cy, 48). age(walt, 41). age(uri, 43). age(jack, 34). age(ed, 41). age(lou, 61). age(gus, 47). age(milo, 42).
age(vera, 60). age(finn, 45). age(di, 48). age(ada, 54). age(hal, 31). age(ben, 32). age(pia, 55). age(lena, 27).
boss(tina, omar). boss(amy, omar). boss(bo, amy). boss(jo, tina). boss(kit, bo). boss(rosa, jo). boss(yara, kit).
boss(cy, yara). boss(walt, cy). boss(uri, yara). boss(jack, uri). boss(ed, yara). boss(lou, jack). boss(gus, uri).
boss(milo, jack). boss(vera, ed). boss(finn, lou). boss(di, gus). boss(ada, finn). boss(hal, ada). boss(ben, di).
boss(pia, ben). boss(lena, pia).
dept(omar, legal). dept(tina, legal). dept(amy, it). dept(bo, it). dept(jo, it). dept(kit, it). dept(rosa, sales).
dept(yara, sales). dept(cy, legal). dept(walt, it). dept(uri, legal). dept(jack, sales). dept(ed, ops).
dept(lou, ops). dept(gus, legal). dept(milo, sales). dept(vera, sales). dept(finn, ops). dept(di, sales).
dept(ada, legal). dept(hal, ops). dept(ben, legal). dept(pia, sales). dept(lena, it).
employee(omar). employee(tina). employee(amy). employee(bo). employee(jo). employee(kit). employee(rosa).
employee(yara). employee(cy). employee(walt). employee(uri). employee(jack). employee(ed). employee(lou).
employee(gus). employee(milo). employee(vera). employee(finn). employee(di). employee(ada). employee(hal).
employee(ben). employee(pia). employee(lena).
remote(tina). remote(cy). remote(walt). remote(gus). remote(milo). remote(finn). remote(di). remote(pia).
remote(lena).
years(omar, 0). years(tina, 3). years(amy, 4). years(bo, 15). years(jo, 9). years(kit, 1). years(rosa, 13).
years(yara, 12). years(cy, 7). years(walt, 19). years(uri, 8). years(jack, 10). years(ed, 16). years(lou, 10).
years(gus, 3). years(milo, 10). years(vera, 13). years(finn, 2). years(di, 2). years(ada, 8). years(hal, 12).
years(ben, 14). years(pia, 6). years(lena, 13).
pos(colleague(ada,ben)). pos(colleague(ada,cy)). pos(colleague(ada,gus)). pos(colleague(ada,omar)).
pos(colleague(ada,tina)). pos(colleague(ada,uri)). pos(colleague(amy,bo)). pos(colleague(amy,jo)).
pos(colleague(amy,kit)). pos(colleague(amy,lena)). pos(colleague(amy,walt)). pos(colleague(ben,ada)).
pos(colleague(ben,cy)). pos(colleague(ben,gus)). pos(colleague(ben,omar)). pos(colleague(ben,tina)).
pos(colleague(ben,uri)). pos(colleague(bo,amy)). pos(colleague(bo,jo)). pos(colleague(bo,kit)).
pos(colleague(bo,lena)). pos(colleague(bo,walt)). pos(colleague(cy,ada)). pos(colleague(cy,ben)).
pos(colleague(cy,gus)). pos(colleague(cy,omar)). pos(colleague(cy,tina)). pos(colleague(cy,uri)).
pos(colleague(di,jack)). pos(colleague(di,milo)). pos(colleague(di,pia)). pos(colleague(di,rosa)).
pos(colleague(di,vera)). pos(colleague(di,yara)). pos(colleague(ed,finn)). pos(colleague(ed,hal)).
pos(colleague(ed,lou)). pos(colleague(finn,ed)). pos(colleague(finn,hal)). pos(colleague(finn,lou)).
pos(colleague(gus,ada)). pos(colleague(gus,ben)). pos(colleague(gus,cy)). pos(colleague(gus,omar)).
pos(colleague(gus,tina)). pos(colleague(gus,uri)). pos(colleague(hal,ed)). pos(colleague(hal,finn)).
pos(colleague(hal,lou)). pos(colleague(jack,di)). pos(colleague(jack,milo)). pos(colleague(jack,pia)).
pos(colleague(jack,rosa)). pos(colleague(jack,vera)). pos(colleague(jack,yara)). pos(colleague(jo,amy)).
pos(colleague(jo,bo)). pos(colleague(jo,kit)). pos(colleague(jo,lena)). pos(colleague(jo,walt)).
pos(colleague(kit,amy)). pos(colleague(kit,bo)). pos(colleague(kit,jo)). pos(colleague(kit,lena)).
pos(colleague(kit,walt)). pos(colleague(lena,amy)). pos(colleague(lena,bo)). pos(colleague(lena,jo)).
pos(colleague(lena,kit)). pos(colleague(lena,walt)). pos(colleague(lou,ed)). pos(colleague(lou,finn)).
pos(colleague(lou,hal)). pos(colleague(milo,di)). pos(colleague(milo,jack)). pos(colleague(milo,pia)).
pos(colleague(milo,rosa)). pos(colleague(milo,vera)). pos(colleague(milo,yara)). pos(colleague(omar,ada)).
pos(colleague(omar,ben)). pos(colleague(omar,cy)). pos(colleague(omar,gus)). pos(colleague(omar,tina)).
pos(colleague(omar,uri)). pos(colleague(pia,di)). pos(colleague(pia,jack)). pos(colleague(pia,milo)).
pos(colleague(pia,rosa)). pos(colleague(pia,vera)). pos(colleague(pia,yara)). pos(colleague(rosa,di)).
pos(colleague(rosa,jack)). pos(colleague(rosa,milo)). pos(colleague(rosa,pia)). pos(colleague(rosa,vera)).
pos(colleague(rosa,yara)). pos(colleague(tina,ada)). pos(colleague(tina,ben)). pos(colleague(tina,cy)).
pos(colleague(tina,gus)). pos(colleague(tina,omar)). pos(colleague(tina,uri)). pos(colleague(uri,ada)).
pos(colleague(uri,ben)). pos(colleague(uri,cy)). pos(colleague(uri,gus)). pos(colleague(uri,omar)).
pos(colleague(uri,tina)). pos(colleague(vera,di)). pos(colleague(vera,jack)). pos(colleague(vera,milo)).
pos(colleague(vera,pia)). pos(colleague(vera,rosa)). pos(colleague(vera,yara)). pos(colleague(walt,amy)).
pos(colleague(walt,bo)). pos(colleague(walt,jo)). pos(colleague(walt,kit)). pos(colleague(walt,lena)).
pos(colleague(yara,di)). pos(colleague(yara,jack)). pos(colleague(yara,milo)). pos(colleague(yara,pia)).
pos(colleague(yara,rosa)). pos(colleague(yara,vera)).
%! answer
colleague(X, Y) :- dept(X, D), dept(Y, D), X \= Y.
%! unseen facts
age(walt, 37). age(tina, 22). age(kai, 32). age(ella, 61). age(quinn, 30). age(ada, 44). age(ben1, 41). age(amy, 22).
age(bo, 60). age(nora, 57). age(cora, 24). age(ivy, 24). age(cora1, 26). age(ella1, 44). age(zack, 58). age(ed, 45).
age(saul, 35). age(lou, 22). age(yara, 57). age(hal, 22). age(finn, 41). age(ben, 41). age(gia1, 47). age(cy, 22).
age(kit, 53). age(pia, 58). age(vera, 54). age(ned, 47). age(ada1, 34). age(finn1, 28). age(uri, 56). age(gus, 44).
age(lena, 59). age(gia, 57). age(milo, 58). age(jack, 39). age(hugo1, 60). age(dev1, 29). age(omar, 22).
age(xena, 60). age(di, 43). age(dev, 37). age(hugo, 41). age(mo, 25). age(rosa, 49). age(iris, 54). age(jo, 41).
age(flo, 53).
boss(tina, walt). boss(kai, tina). boss(ella, walt). boss(quinn, ella). boss(ada, ella). boss(ben1, kai).
boss(amy, kai). boss(bo, ada). boss(nora, ben1). boss(cora, bo). boss(ivy, bo). boss(cora1, nora). boss(ella1, ivy).
boss(zack, nora). boss(ed, ivy). boss(saul, ed). boss(lou, cora1). boss(yara, ella1). boss(hal, saul).
boss(finn, saul). boss(ben, saul). boss(gia1, lou). boss(cy, yara). boss(pia, kit). boss(vera, pia). boss(ned, vera).
boss(ada1, kit). boss(finn1, ada1). boss(uri, vera). boss(gus, uri). boss(lena, uri). boss(gia, lena).
boss(milo, uri). boss(jack, uri). boss(hugo1, jack). boss(dev1, gia). boss(omar, milo). boss(xena, milo).
boss(di, dev1). boss(dev, dev1). boss(hugo, dev1). boss(mo, xena). boss(rosa, hugo). boss(iris, di). boss(jo, mo).
boss(flo, hugo).
dept(walt, sales0). dept(tina, sales0). dept(kai, legal0). dept(ella, it0). dept(quinn, sales0). dept(ada, sales0).
dept(ben1, sales0). dept(amy, it0). dept(bo, sales0). dept(nora, sales0). dept(cora, it0). dept(ivy, ops0).
dept(cora1, sales0). dept(ella1, sales0). dept(zack, sales0). dept(ed, legal0). dept(saul, sales0).
dept(lou, legal0). dept(yara, ops0). dept(hal, it0). dept(finn, sales0). dept(ben, legal0). dept(gia1, sales0).
dept(cy, legal0). dept(kit, sales1). dept(pia, legal1). dept(vera, sales1). dept(ned, it1). dept(ada1, sales1).
dept(finn1, sales1). dept(uri, ops1). dept(gus, it1). dept(lena, it1). dept(gia, ops1). dept(milo, sales1).
dept(jack, legal1). dept(hugo1, sales1). dept(dev1, legal1). dept(omar, legal1). dept(xena, legal1).
dept(di, legal1). dept(dev, legal1). dept(hugo, legal1). dept(mo, ops1). dept(rosa, it1). dept(iris, ops1).
dept(jo, legal1). dept(flo, legal1).
employee(walt). employee(tina). employee(kai). employee(ella). employee(quinn). employee(ada). employee(ben1).
employee(amy). employee(bo). employee(nora). employee(cora). employee(ivy). employee(cora1). employee(ella1).
employee(zack). employee(ed). employee(saul). employee(lou). employee(yara). employee(hal). employee(finn).
employee(ben). employee(gia1). employee(cy). employee(kit). employee(pia). employee(vera). employee(ned).
employee(ada1). employee(finn1). employee(uri). employee(gus). employee(lena). employee(gia). employee(milo).
employee(jack). employee(hugo1). employee(dev1). employee(omar). employee(xena). employee(di). employee(dev).
employee(hugo). employee(mo). employee(rosa). employee(iris). employee(jo). employee(flo).
remote(ada). remote(ben1). remote(cora). remote(ivy). remote(cora1). remote(yara). remote(ben). remote(gia1).
remote(finn1). remote(dev1). remote(omar). remote(xena). remote(di). remote(dev). remote(hugo). remote(mo).
remote(flo).
years(walt, 12). years(tina, 13). years(kai, 1). years(ella, 1). years(quinn, 6). years(ada, 5). years(ben1, 7).
years(amy, 6). years(bo, 10). years(nora, 15). years(cora, 8). years(ivy, 20). years(cora1, 5). years(ella1, 20).
years(zack, 5). years(ed, 7). years(saul, 4). years(lou, 17). years(yara, 15). years(hal, 8). years(finn, 13).
years(ben, 8). years(gia1, 8). years(cy, 8). years(kit, 1). years(pia, 0). years(vera, 0). years(ned, 9).
years(ada1, 13). years(finn1, 4). years(uri, 16). years(gus, 6). years(lena, 1). years(gia, 1). years(milo, 8).
years(jack, 20). years(hugo1, 1). years(dev1, 4). years(omar, 19). years(xena, 17). years(di, 5). years(dev, 15).
years(hugo, 8). years(mo, 4). years(rosa, 11). years(iris, 4). years(jo, 0). years(flo, 6).
%! unseen examples
neg(colleague(hugo1,gia)). neg(colleague(ada1,cora1)). neg(colleague(iris,ed)). neg(colleague(cora,ben1)).
neg(colleague(ivy,jo)). neg(colleague(yara,finn1)). neg(colleague(jack,finn)). neg(colleague(hugo,finn1)).
neg(colleague(kit,ivy)). neg(colleague(jo,lou)). neg(colleague(rosa,dev)). neg(colleague(hal,dev)).
neg(colleague(pia,ivy)). neg(colleague(hugo1,iris)). neg(colleague(cora1,lena)). neg(colleague(ella,ed)).
neg(colleague(gus,hugo1)). neg(colleague(uri,saul)). neg(colleague(ned,tina)). neg(colleague(nora,lou)).
neg(colleague(cora,lou)). neg(colleague(ella,pia)). neg(colleague(iris,ada1)). neg(colleague(finn1,cora1)).
neg(colleague(iris,ella)). neg(colleague(ben,dev)). neg(colleague(finn1,jo)). neg(colleague(cy,milo)).
neg(colleague(gia1,kai)). neg(colleague(mo,ben1)). neg(colleague(ella1,rosa)). neg(colleague(gus,walt)).
neg(colleague(gia,tina)). neg(colleague(iris,cy)). neg(colleague(bo,ben)). neg(colleague(ella,finn)).
neg(colleague(dev1,hugo1)). neg(colleague(jack,bo)). neg(colleague(dev,gia)). neg(colleague(uri,xena)).
neg(colleague(mo,di)). neg(colleague(mo,hugo)). neg(colleague(walt,jack)). neg(colleague(omar,milo)).
neg(colleague(lou,ben1)). neg(colleague(gus,ben)). neg(colleague(finn1,ada)). neg(colleague(cora,cora1)).
neg(colleague(bo,hugo1)). neg(colleague(tina,ivy)). neg(colleague(omar,walt)). neg(colleague(milo,flo)).
neg(colleague(kit,cy)). neg(colleague(di,mo)). neg(colleague(gia,gia)). neg(colleague(iris,dev1)).
neg(colleague(pia,ella1)). neg(colleague(gus,uri)). neg(colleague(vera,kai)). neg(colleague(ella,tina)).
pos(colleague(ben1,gia1)). pos(colleague(ben1,zack)). pos(colleague(tina,nora)). pos(colleague(mo,gia)).
pos(colleague(gia,mo)). pos(colleague(hugo,di)). pos(colleague(lena,ned)). pos(colleague(kai,cy)).
pos(colleague(jo,dev)). pos(colleague(vera,ada1)). pos(colleague(kai,ben)). pos(colleague(dev1,jack)).
pos(colleague(tina,saul)). pos(colleague(nora,walt)). pos(colleague(amy,ella)). pos(colleague(xena,dev)).
pos(colleague(dev,xena)). pos(colleague(kai,lou)). pos(colleague(omar,pia)). pos(colleague(hugo1,milo)).
pos(colleague(gia1,zack)). pos(colleague(uri,gia)). pos(colleague(cora,hal)). pos(colleague(walt,tina)).
pos(colleague(rosa,ned)). pos(colleague(flo,dev)). pos(colleague(walt,nora)). pos(colleague(hugo,jack)).
pos(colleague(saul,zack)). pos(colleague(flo,dev1)). pos(colleague(tina,ella1)). pos(colleague(finn,quinn)).
pos(colleague(nora,ella1)). pos(colleague(milo,kit)). pos(colleague(iris,gia)). pos(colleague(ella,cora)).
pos(colleague(ella1,walt)). pos(colleague(ella1,nora)). pos(colleague(tina,ben1)). pos(colleague(ben1,nora)).
