%! task
in_club(hugo, choir). in_club(gus, choir). in_club(gia, choir). in_club(cora, choir). in_club(iris, chess).
in_club(kai, choir). in_club(walt, choir). in_club(amy, chess). in_club(ben, choir). in_club(pia, choir).
in_club(vera, chess).
mark(zack, chemistry, 65). mark(zack, drama, 95). mark(hugo, algebra, 45). mark(hugo, chemistry, 80).
mark(gus, biology, 70). mark(gus, english, 85). mark(dev, algebra, 85). mark(dev, english, 55).
mark(dev, french, 55). mark(dev, drama, 45). mark(jo, algebra, 35). mark(jo, biology, 90). mark(rosa, drama, 50).
mark(rosa, french, 60). mark(gia, algebra, 45). mark(gia, french, 45). mark(gia, biology, 55).
mark(cora, algebra, 40). mark(cora, biology, 35). mark(cora, english, 35). mark(finn, english, 85).
mark(finn, drama, 80). mark(mo, chemistry, 35). mark(mo, biology, 65). mark(mo, algebra, 55).
mark(iris, algebra, 80). mark(iris, english, 85). mark(iris, drama, 80). mark(iris, chemistry, 75).
mark(kai, drama, 75). mark(kai, french, 95). mark(kai, algebra, 65). mark(kai, english, 50). mark(walt, drama, 80).
mark(walt, english, 30). mark(walt, chemistry, 65). mark(amy, algebra, 90). mark(amy, biology, 80).
mark(amy, drama, 75). mark(amy, french, 75). mark(di, english, 50). mark(di, drama, 75). mark(di, french, 60).
mark(ada, chemistry, 55). mark(ada, drama, 70). mark(ben, algebra, 40). mark(ben, biology, 60).
mark(ben, chemistry, 90). mark(ben, english, 95). mark(milo, algebra, 45). mark(milo, biology, 40).
mark(pia, algebra, 60). mark(pia, english, 45). mark(pia, chemistry, 80). mark(ella, algebra, 40).
mark(ella, biology, 90). mark(ella, french, 65). mark(ella, chemistry, 95). mark(cy, english, 30).
mark(vera, french, 95). mark(vera, algebra, 45).
student(zack). student(hugo). student(gus). student(dev). student(jo). student(rosa). student(gia). student(cora).
student(finn). student(mo). student(iris). student(kai). student(walt). student(amy). student(di). student(ada).
student(ben). student(milo). student(pia). student(ella). student(cy). student(vera).
teaches(jones, algebra). teaches(smith, biology). teaches(patel, chemistry). teaches(jones, drama).
teaches(jones, english). teaches(smith, french).
pos(promoted(iris)). pos(promoted(finn)). pos(promoted(kai)). pos(promoted(ada)). pos(promoted(amy)).
pos(promoted(zack)). pos(promoted(di)). pos(promoted(gus)). pos(promoted(rosa)).
neg(promoted(jo)). neg(promoted(dev)). neg(promoted(cora)). neg(promoted(milo)). neg(promoted(mo)).
neg(promoted(cy)). neg(promoted(gia)). neg(promoted(walt)). neg(promoted(pia)). neg(promoted(ella)).
neg(promoted(hugo)). neg(promoted(ben)).
%! answer
promoted(X) :- student(X), \+ (mark(X, _, M), M < 50).
%! unseen facts
in_club(xena, chess). in_club(kit, chess). in_club(gus, chess). in_club(finn, choir). in_club(lou, chess).
in_club(ed, chess). in_club(quinn, choir). in_club(ada, chess). in_club(cora1, choir). in_club(nora, chess).
in_club(di, chess). in_club(jack, choir). in_club(pia, choir). in_club(dev, choir).
mark(zack, drama, 95). mark(zack, english, 30). mark(zack, chemistry, 35). mark(saul, biology, 60).
mark(saul, drama, 75). mark(saul, english, 65). mark(cy, french, 40). mark(cy, english, 80). mark(cy, chemistry, 35).
mark(xena, french, 75). mark(xena, drama, 55). mark(tina, french, 35). mark(tina, english, 60).
mark(tina, chemistry, 55). mark(tina, biology, 50). mark(gia, drama, 80). mark(gia, biology, 75).
mark(gia, algebra, 75). mark(gia, chemistry, 35). mark(vera, english, 80). mark(vera, algebra, 90).
mark(vera, biology, 45). mark(vera, french, 40). mark(kit, english, 70). mark(ben1, algebra, 50).
mark(ben1, chemistry, 85). mark(mo, algebra, 35). mark(mo, french, 35). mark(mo, english, 35). mark(mo, drama, 90).
mark(yara, chemistry, 85). mark(yara, english, 95). mark(yara, drama, 60). mark(gus, algebra, 95).
mark(hugo, algebra, 50). mark(hugo, french, 40). mark(finn, algebra, 85). mark(finn, drama, 90).
mark(finn, french, 65). mark(finn, chemistry, 60). mark(kai, algebra, 35). mark(kai, english, 95).
mark(kai, biology, 55). mark(ben, french, 65). mark(ben, algebra, 75). mark(ben, drama, 30). mark(ben, english, 85).
mark(lou, chemistry, 65). mark(lou, algebra, 80). mark(lou, drama, 50). mark(cora, english, 40).
mark(cora, drama, 55). mark(cora, algebra, 30). mark(cora, french, 85). mark(walt, drama, 85).
mark(walt, biology, 90). mark(lena, chemistry, 60). mark(lena, french, 95). mark(omar, french, 90).
mark(omar, english, 45). mark(omar, biology, 50). mark(omar, drama, 60). mark(ed, chemistry, 80).
mark(ed, french, 50). mark(ed, english, 40). mark(quinn, algebra, 35). mark(quinn, french, 45).
mark(quinn, biology, 65). mark(uri, english, 80). mark(ada, drama, 35). mark(ada1, algebra, 55).
mark(ada1, drama, 75). mark(iris, english, 75). mark(iris, chemistry, 70). mark(iris, biology, 45).
mark(ivy, drama, 70). mark(ivy, french, 65). mark(ella, algebra, 90). mark(ella, english, 50).
mark(cora1, drama, 70). mark(cora1, chemistry, 65). mark(cora1, biology, 90). mark(nora, chemistry, 50).
mark(di, chemistry, 45). mark(jo, chemistry, 60). mark(jo, english, 80). mark(flo, biology, 45).
mark(flo, english, 45). mark(jack, drama, 60). mark(pia, chemistry, 50). mark(pia, english, 40).
mark(pia, drama, 90). mark(ned, drama, 30). mark(dev, biology, 45). mark(dev, english, 65). mark(dev, french, 75).
mark(dev, algebra, 90). mark(milo, chemistry, 80). mark(milo, drama, 35). mark(milo, algebra, 45).
mark(milo, english, 60). mark(amy, algebra, 75). mark(rosa, chemistry, 80). mark(rosa, biology, 80).
mark(rosa, drama, 35). mark(bo, chemistry, 30). mark(hal, english, 75). mark(hal, algebra, 95). mark(hal, drama, 75).
mark(hal, biology, 40). mark(dev1, english, 50). mark(dev1, chemistry, 80). mark(dev1, french, 55).
mark(dev1, algebra, 70).
student(zack). student(saul). student(cy). student(xena). student(tina). student(gia). student(vera). student(kit).
student(ben1). student(mo). student(yara). student(gus). student(hugo). student(finn). student(kai). student(ben).
student(lou). student(cora). student(walt). student(lena). student(omar). student(ed). student(quinn). student(uri).
student(ada). student(ada1). student(iris). student(ivy). student(ella). student(cora1). student(nora). student(di).
student(jo). student(flo). student(jack). student(pia). student(ned). student(dev). student(milo). student(amy).
student(rosa). student(bo). student(hal). student(dev1).
teaches(patel, algebra). teaches(patel, biology). teaches(jones, chemistry). teaches(jones, drama).
teaches(smith, english). teaches(patel, french).
%! unseen examples
neg(promoted(pia)). neg(promoted(iris)). neg(promoted(di)). neg(promoted(ben)). neg(promoted(kai)).
neg(promoted(zack)). neg(promoted(tina)). neg(promoted(dev)). neg(promoted(quinn)). neg(promoted(rosa)).
neg(promoted(hal)). neg(promoted(milo)). neg(promoted(bo)). neg(promoted(flo)). neg(promoted(ada)).
neg(promoted(hugo)). neg(promoted(cora)). neg(promoted(ed)). neg(promoted(cy)). neg(promoted(ned)).
neg(promoted(gia)). neg(promoted(vera)). neg(promoted(mo)). neg(promoted(omar)).
pos(promoted(amy)). pos(promoted(nora)). pos(promoted(kit)). pos(promoted(gus)). pos(promoted(lena)).
pos(promoted(dev1)). pos(promoted(jack)). pos(promoted(ella)). pos(promoted(uri)). pos(promoted(walt)).
pos(promoted(jo)). pos(promoted(saul)). pos(promoted(xena)). pos(promoted(finn)). pos(promoted(cora1)).
pos(promoted(ada1)). pos(promoted(ben1)). pos(promoted(ivy)). pos(promoted(yara)). pos(promoted(lou)).
