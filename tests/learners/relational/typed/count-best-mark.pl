%! task
in_club(saul, choir). in_club(lena, choir). in_club(iris, choir). in_club(nora, chess). in_club(omar, choir).
in_club(rosa, chess). in_club(jack, choir).
mark(quinn, drama, 50). mark(quinn, french, 45). mark(quinn, algebra, 70). mark(lou, drama, 55).
mark(lou, algebra, 30). mark(lou, biology, 65). mark(lou, english, 75). mark(vera, french, 40).
mark(vera, english, 80). mark(vera, algebra, 75). mark(walt, english, 80). mark(walt, drama, 90).
mark(walt, biology, 85). mark(walt, french, 40). mark(ben, algebra, 65). mark(ben, english, 40).
mark(bo, french, 90). mark(bo, english, 50). mark(bo, biology, 65). mark(saul, algebra, 75). mark(saul, biology, 50).
mark(saul, english, 65). mark(saul, chemistry, 55). mark(lena, drama, 30). mark(lena, english, 45).
mark(lena, biology, 60). mark(lena, algebra, 90). mark(iris, english, 30). mark(iris, drama, 90).
mark(iris, chemistry, 90). mark(nora, english, 80). mark(nora, french, 95). mark(nora, drama, 40).
mark(nora, biology, 55). mark(finn, biology, 45). mark(finn, drama, 75). mark(finn, french, 90).
mark(di, english, 45). mark(di, french, 90). mark(di, drama, 40). mark(di, biology, 50). mark(omar, english, 55).
mark(ned, french, 90). mark(ned, algebra, 55). mark(ned, drama, 80). mark(ned, biology, 50).
mark(rosa, chemistry, 85). mark(jo, chemistry, 90). mark(jo, algebra, 40). mark(jo, biology, 90).
mark(cora, english, 45). mark(cora, french, 80). mark(cora, chemistry, 40). mark(jack, french, 85).
mark(jack, chemistry, 55). mark(jack, algebra, 65). mark(gus, french, 65). mark(gus, drama, 45).
mark(gus, english, 35). mark(gus, biology, 65). mark(uri, biology, 50). mark(uri, chemistry, 30).
mark(hugo, chemistry, 45). mark(hugo, french, 80). mark(ada, french, 50).
student(quinn). student(lou). student(vera). student(walt). student(ben). student(bo). student(saul). student(lena).
student(iris). student(nora). student(finn). student(di). student(omar). student(ned). student(rosa). student(jo).
student(cora). student(jack). student(gus). student(uri). student(hugo). student(ada).
teaches(patel, algebra). teaches(smith, biology). teaches(patel, chemistry). teaches(smith, drama).
teaches(smith, english). teaches(jones, french).
pos(best(lou,75)). pos(best(omar,55)). pos(best(hugo,80)). pos(best(ben,65)). pos(best(quinn,70)).
pos(best(vera,80)). pos(best(ada,50)). pos(best(rosa,85)).
%! answer
best(X, B) :- aggregate_all(max(M), mark(X, _, M), B).
%! unseen facts
in_club(ivy, chess). in_club(kit, choir). in_club(ella, chess). in_club(saul, chess). in_club(ada1, choir).
in_club(dev1, chess). in_club(mo, chess). in_club(amy, chess). in_club(zack, choir). in_club(yara, chess).
in_club(gia, chess). in_club(lou, choir). in_club(milo, choir). in_club(ben1, choir). in_club(rosa, choir).
in_club(jack, chess). in_club(cora, chess). in_club(ned, chess). in_club(xena, chess).
mark(finn, algebra, 45). mark(finn, drama, 75). mark(gus, drama, 75). mark(ivy, algebra, 50). mark(ivy, english, 80).
mark(ivy, french, 40). mark(nora, algebra, 75). mark(kit, chemistry, 50). mark(kit, french, 45).
mark(kit, english, 30). mark(kit, algebra, 35). mark(ella, biology, 40). mark(ella, french, 45).
mark(ed, biology, 80). mark(ed, english, 60). mark(ada, chemistry, 60). mark(ada, algebra, 60).
mark(cora1, french, 45). mark(cora1, chemistry, 55). mark(saul, drama, 70). mark(saul, chemistry, 80).
mark(iris, algebra, 75). mark(iris, english, 70). mark(kai, french, 80). mark(kai, algebra, 60).
mark(ada1, english, 80). mark(ada1, algebra, 50). mark(ada1, chemistry, 85). mark(dev1, french, 70).
mark(dev1, biology, 55). mark(dev1, english, 85). mark(mo, chemistry, 35). mark(mo, algebra, 35).
mark(hal, algebra, 95). mark(hal, english, 50). mark(hal, drama, 40). mark(amy, french, 90). mark(zack, french, 55).
mark(zack, english, 50). mark(zack, biology, 60). mark(yara, algebra, 70). mark(yara, english, 60).
mark(yara, chemistry, 35). mark(bo, chemistry, 35). mark(bo, drama, 60). mark(bo, biology, 65). mark(bo, french, 45).
mark(cy, biology, 95). mark(cy, english, 55). mark(cy, french, 30). mark(cy, chemistry, 55). mark(gia, algebra, 60).
mark(jo, biology, 35). mark(jo, chemistry, 50). mark(jo, algebra, 60). mark(lou, biology, 90).
mark(uri, biology, 95). mark(uri, english, 85). mark(uri, chemistry, 60). mark(tina, drama, 65).
mark(flo, biology, 75). mark(flo, english, 45). mark(flo, algebra, 80). mark(di, drama, 30). mark(di, biology, 65).
mark(di, algebra, 30). mark(di, chemistry, 55). mark(milo, french, 60). mark(milo, drama, 80).
mark(lena, chemistry, 70). mark(lena, french, 35). mark(ben1, biology, 30). mark(ben1, english, 75).
mark(ben1, french, 70). mark(ben1, algebra, 45). mark(ben, biology, 30). mark(ben, french, 60).
mark(ben, english, 30). mark(ben, chemistry, 30). mark(pia, algebra, 40). mark(pia, chemistry, 65).
mark(pia, drama, 45). mark(pia, english, 70). mark(rosa, chemistry, 65). mark(rosa, french, 65).
mark(rosa, biology, 60). mark(rosa, algebra, 90). mark(hugo, chemistry, 60). mark(hugo, algebra, 30).
mark(hugo, biology, 70). mark(hugo, french, 60). mark(quinn, french, 70). mark(quinn, biology, 40).
mark(quinn, chemistry, 65). mark(quinn, drama, 75). mark(jack, english, 80). mark(jack, french, 65).
mark(jack, biology, 40). mark(dev, algebra, 40). mark(dev, biology, 50). mark(vera, french, 35).
mark(cora, drama, 85). mark(cora, french, 85). mark(ned, drama, 60). mark(ned, chemistry, 60). mark(ned, french, 35).
mark(walt, drama, 40). mark(walt, chemistry, 60). mark(walt, french, 85). mark(xena, french, 35).
mark(xena, english, 50). mark(xena, drama, 90). mark(xena, biology, 35). mark(omar, biology, 70).
mark(omar, chemistry, 90).
student(finn). student(gus). student(ivy). student(nora). student(kit). student(ella). student(ed). student(ada).
student(cora1). student(saul). student(iris). student(kai). student(ada1). student(dev1). student(mo). student(hal).
student(amy). student(zack). student(yara). student(bo). student(cy). student(gia). student(jo). student(lou).
student(uri). student(tina). student(flo). student(di). student(milo). student(lena). student(ben1). student(ben).
student(pia). student(rosa). student(hugo). student(quinn). student(jack). student(dev). student(vera).
student(cora). student(ned). student(walt). student(xena). student(omar).
teaches(patel, algebra). teaches(jones, biology). teaches(patel, chemistry). teaches(jones, drama).
teaches(smith, english). teaches(smith, french).
%! unseen examples
gives(best(milo,Out), Out, 80). gives(best(ben,Out), Out, 60). gives(best(dev1,Out), Out, 85).
gives(best(bo,Out), Out, 65). gives(best(mo,Out), Out, 35). gives(best(iris,Out), Out, 75).
gives(best(lena,Out), Out, 70). gives(best(zack,Out), Out, 60). gives(best(ada1,Out), Out, 85).
gives(best(amy,Out), Out, 90). gives(best(gus,Out), Out, 75). gives(best(tina,Out), Out, 65).
gives(best(pia,Out), Out, 70). gives(best(finn,Out), Out, 75). gives(best(cy,Out), Out, 95).
gives(best(uri,Out), Out, 95). gives(best(jack,Out), Out, 80). gives(best(rosa,Out), Out, 90).
gives(best(omar,Out), Out, 90). gives(best(ed,Out), Out, 80). gives(best(ella,Out), Out, 45).
gives(best(gia,Out), Out, 60). gives(best(cora1,Out), Out, 55). gives(best(ned,Out), Out, 60).
gives(best(jo,Out), Out, 60). gives(best(cora,Out), Out, 85). gives(best(lou,Out), Out, 90).
gives(best(kit,Out), Out, 50). gives(best(saul,Out), Out, 80). gives(best(xena,Out), Out, 90).
gives(best(kai,Out), Out, 80). gives(best(quinn,Out), Out, 75). gives(best(nora,Out), Out, 75).
gives(best(hal,Out), Out, 95). gives(best(dev,Out), Out, 50). gives(best(di,Out), Out, 65).
gives(best(flo,Out), Out, 80). gives(best(hugo,Out), Out, 70). gives(best(ada,Out), Out, 60).
gives(best(ben1,Out), Out, 75).
