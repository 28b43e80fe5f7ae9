% Made-up loan applications. A loan is approved if the applicant earns 50 or more and has no
% debts, or owns a home and is employed. About one label in twelve has been flipped.
:- discontiguous income/2, home/2, job/2, has_debts/1, pos/1, neg/1.

income(loan1, 50). home(loan1, shared). job(loan1, employed).
income(loan2, 25). home(loan2, shared). job(loan2, employed).
income(loan3, 50). home(loan3, owned). job(loan3, retired).
income(loan4, 75). home(loan4, shared). job(loan4, employed). has_debts(loan4).
income(loan5, 95). home(loan5, rented). job(loan5, employed).
income(loan6, 20). home(loan6, rented). job(loan6, employed).
income(loan7, 75). home(loan7, shared). job(loan7, retired).
income(loan8, 85). home(loan8, owned). job(loan8, student). has_debts(loan8).
income(loan9, 45). home(loan9, rented). job(loan9, retired).
income(loan10, 80). home(loan10, shared). job(loan10, retired).
income(loan11, 80). home(loan11, shared). job(loan11, employed).
income(loan12, 15). home(loan12, rented). job(loan12, employed).
income(loan13, 30). home(loan13, shared). job(loan13, employed).
income(loan14, 55). home(loan14, rented). job(loan14, employed). has_debts(loan14).
income(loan15, 90). home(loan15, owned). job(loan15, student).
income(loan16, 35). home(loan16, owned). job(loan16, student).
income(loan17, 30). home(loan17, owned). job(loan17, employed).
income(loan18, 55). home(loan18, shared). job(loan18, employed).
income(loan19, 25). home(loan19, owned). job(loan19, employed).
income(loan20, 60). home(loan20, shared). job(loan20, student). has_debts(loan20).
income(loan21, 65). home(loan21, rented). job(loan21, student).
income(loan22, 75). home(loan22, rented). job(loan22, retired).
income(loan23, 30). home(loan23, shared). job(loan23, student).
income(loan24, 50). home(loan24, rented). job(loan24, retired).
income(loan25, 65). home(loan25, owned). job(loan25, retired).
income(loan26, 75). home(loan26, shared). job(loan26, employed). has_debts(loan26).
income(loan27, 85). home(loan27, rented). job(loan27, student).
income(loan28, 90). home(loan28, owned). job(loan28, employed).
income(loan29, 70). home(loan29, rented). job(loan29, retired). has_debts(loan29).
income(loan30, 40). home(loan30, rented). job(loan30, employed). has_debts(loan30).
income(loan31, 55). home(loan31, rented). job(loan31, retired). has_debts(loan31).
income(loan32, 35). home(loan32, rented). job(loan32, employed).
income(loan33, 65). home(loan33, owned). job(loan33, retired).
income(loan34, 65). home(loan34, rented). job(loan34, employed).
income(loan35, 40). home(loan35, owned). job(loan35, student).
income(loan36, 85). home(loan36, rented). job(loan36, employed).
income(loan37, 45). home(loan37, rented). job(loan37, employed).
income(loan38, 25). home(loan38, shared). job(loan38, student).
income(loan39, 95). home(loan39, rented). job(loan39, retired). has_debts(loan39).
income(loan40, 80). home(loan40, shared). job(loan40, retired). has_debts(loan40).
income(loan41, 45). home(loan41, owned). job(loan41, retired).
income(loan42, 95). home(loan42, rented). job(loan42, employed). has_debts(loan42).
income(loan43, 95). home(loan43, rented). job(loan43, student).
income(loan44, 60). home(loan44, owned). job(loan44, employed). has_debts(loan44).
income(loan45, 95). home(loan45, owned). job(loan45, retired).
income(loan46, 30). home(loan46, owned). job(loan46, student). has_debts(loan46).
income(loan47, 80). home(loan47, owned). job(loan47, employed). has_debts(loan47).
income(loan48, 90). home(loan48, owned). job(loan48, student). has_debts(loan48).
income(loan49, 30). home(loan49, owned). job(loan49, employed).
income(loan50, 35). home(loan50, owned). job(loan50, retired).
income(loan51, 20). home(loan51, rented). job(loan51, employed). has_debts(loan51).
income(loan52, 80). home(loan52, owned). job(loan52, retired). has_debts(loan52).
income(loan53, 20). home(loan53, owned). job(loan53, employed). has_debts(loan53).
income(loan54, 20). home(loan54, shared). job(loan54, employed).
income(loan55, 40). home(loan55, rented). job(loan55, employed).
income(loan56, 60). home(loan56, rented). job(loan56, student). has_debts(loan56).
income(loan57, 30). home(loan57, owned). job(loan57, employed).
income(loan58, 25). home(loan58, shared). job(loan58, employed). has_debts(loan58).
income(loan59, 75). home(loan59, shared). job(loan59, employed).
income(loan60, 70). home(loan60, shared). job(loan60, retired).
income(loan61, 80). home(loan61, rented). job(loan61, employed). has_debts(loan61).
income(loan62, 25). home(loan62, rented). job(loan62, employed).
income(loan63, 65). home(loan63, rented). job(loan63, student). has_debts(loan63).
income(loan64, 95). home(loan64, rented). job(loan64, employed).
income(loan65, 30). home(loan65, shared). job(loan65, employed).
income(loan66, 75). home(loan66, owned). job(loan66, employed).
income(loan67, 75). home(loan67, owned). job(loan67, employed). has_debts(loan67).
income(loan68, 15). home(loan68, owned). job(loan68, retired).
income(loan69, 60). home(loan69, owned). job(loan69, employed).
income(loan70, 95). home(loan70, shared). job(loan70, employed). has_debts(loan70).
income(loan71, 20). home(loan71, shared). job(loan71, student).
income(loan72, 25). home(loan72, owned). job(loan72, employed).
income(loan73, 75). home(loan73, rented). job(loan73, student).
income(loan74, 80). home(loan74, owned). job(loan74, retired).
income(loan75, 80). home(loan75, shared). job(loan75, employed).
income(loan76, 95). home(loan76, shared). job(loan76, retired). has_debts(loan76).
income(loan77, 35). home(loan77, owned). job(loan77, employed).
income(loan78, 95). home(loan78, rented). job(loan78, employed). has_debts(loan78).
income(loan79, 35). home(loan79, shared). job(loan79, student).
income(loan80, 60). home(loan80, shared). job(loan80, retired).
income(loan81, 55). home(loan81, owned). job(loan81, student). has_debts(loan81).
income(loan82, 75). home(loan82, owned). job(loan82, employed).
income(loan83, 90). home(loan83, owned). job(loan83, retired).
income(loan84, 45). home(loan84, rented). job(loan84, employed).
income(loan85, 75). home(loan85, shared). job(loan85, employed).
income(loan86, 50). home(loan86, shared). job(loan86, employed).
income(loan87, 50). home(loan87, owned). job(loan87, student). has_debts(loan87).
income(loan88, 20). home(loan88, rented). job(loan88, employed).
income(loan89, 80). home(loan89, owned). job(loan89, employed). has_debts(loan89).
income(loan90, 60). home(loan90, owned). job(loan90, student).
income(loan91, 65). home(loan91, owned). job(loan91, employed). has_debts(loan91).
income(loan92, 90). home(loan92, owned). job(loan92, employed).
income(loan93, 90). home(loan93, rented). job(loan93, employed).
income(loan94, 55). home(loan94, owned). job(loan94, retired). has_debts(loan94).
income(loan95, 55). home(loan95, owned). job(loan95, student).
income(loan96, 85). home(loan96, rented). job(loan96, student). has_debts(loan96).
income(loan97, 65). home(loan97, shared). job(loan97, employed).
income(loan98, 20). home(loan98, shared). job(loan98, student).
income(loan99, 40). home(loan99, shared). job(loan99, employed). has_debts(loan99).
income(loan100, 85). home(loan100, owned). job(loan100, employed).
income(loan101, 65). home(loan101, shared). job(loan101, retired).
income(loan102, 85). home(loan102, rented). job(loan102, student).
income(loan103, 30). home(loan103, shared). job(loan103, employed).
income(loan104, 75). home(loan104, rented). job(loan104, employed). has_debts(loan104).
income(loan105, 35). home(loan105, owned). job(loan105, retired).
income(loan106, 95). home(loan106, rented). job(loan106, student).
income(loan107, 25). home(loan107, rented). job(loan107, retired).
income(loan108, 55). home(loan108, shared). job(loan108, employed).
income(loan109, 30). home(loan109, owned). job(loan109, employed).
income(loan110, 75). home(loan110, shared). job(loan110, employed).
income(loan111, 75). home(loan111, owned). job(loan111, employed).
income(loan112, 55). home(loan112, rented). job(loan112, student). has_debts(loan112).
income(loan113, 80). home(loan113, rented). job(loan113, student).
income(loan114, 90). home(loan114, shared). job(loan114, student).
income(loan115, 15). home(loan115, shared). job(loan115, employed).
income(loan116, 50). home(loan116, rented). job(loan116, employed).
income(loan117, 45). home(loan117, shared). job(loan117, employed). has_debts(loan117).
income(loan118, 85). home(loan118, owned). job(loan118, student).
income(loan119, 35). home(loan119, rented). job(loan119, employed).
income(loan120, 70). home(loan120, shared). job(loan120, employed).
income(loan121, 15). home(loan121, rented). job(loan121, student). has_debts(loan121).
income(loan122, 35). home(loan122, owned). job(loan122, employed).
income(loan123, 65). home(loan123, owned). job(loan123, employed).
income(loan124, 50). home(loan124, rented). job(loan124, student). has_debts(loan124).
income(loan125, 25). home(loan125, owned). job(loan125, employed).
income(loan126, 25). home(loan126, shared). job(loan126, retired). has_debts(loan126).
income(loan127, 15). home(loan127, rented). job(loan127, retired).
income(loan128, 40). home(loan128, rented). job(loan128, employed).
income(loan129, 70). home(loan129, rented). job(loan129, student).
income(loan130, 15). home(loan130, owned). job(loan130, student).
income(loan131, 85). home(loan131, shared). job(loan131, employed). has_debts(loan131).
income(loan132, 75). home(loan132, shared). job(loan132, employed).
income(loan133, 40). home(loan133, rented). job(loan133, retired). has_debts(loan133).
income(loan134, 75). home(loan134, rented). job(loan134, student).
income(loan135, 20). home(loan135, owned). job(loan135, retired). has_debts(loan135).
income(loan136, 50). home(loan136, owned). job(loan136, employed).
income(loan137, 65). home(loan137, shared). job(loan137, employed). has_debts(loan137).
income(loan138, 20). home(loan138, shared). job(loan138, student). has_debts(loan138).
income(loan139, 85). home(loan139, rented). job(loan139, retired). has_debts(loan139).
income(loan140, 65). home(loan140, shared). job(loan140, student). has_debts(loan140).
income(loan141, 80). home(loan141, owned). job(loan141, employed). has_debts(loan141).
income(loan142, 15). home(loan142, owned). job(loan142, employed).
income(loan143, 95). home(loan143, rented). job(loan143, employed).
income(loan144, 65). home(loan144, rented). job(loan144, student).
income(loan145, 60). home(loan145, shared). job(loan145, retired). has_debts(loan145).
income(loan146, 80). home(loan146, owned). job(loan146, retired).
income(loan147, 75). home(loan147, owned). job(loan147, retired).
income(loan148, 40). home(loan148, rented). job(loan148, retired).
income(loan149, 90). home(loan149, rented). job(loan149, student).
income(loan150, 75). home(loan150, rented). job(loan150, employed). has_debts(loan150).
income(loan151, 15). home(loan151, rented). job(loan151, employed).
income(loan152, 30). home(loan152, rented). job(loan152, employed).
income(loan153, 20). home(loan153, shared). job(loan153, employed).
income(loan154, 65). home(loan154, rented). job(loan154, employed). has_debts(loan154).
income(loan155, 30). home(loan155, rented). job(loan155, student). has_debts(loan155).
income(loan156, 45). home(loan156, owned). job(loan156, employed).
income(loan157, 35). home(loan157, shared). job(loan157, employed). has_debts(loan157).
income(loan158, 45). home(loan158, owned). job(loan158, retired).
income(loan159, 65). home(loan159, shared). job(loan159, employed).
income(loan160, 20). home(loan160, owned). job(loan160, employed).
income(loan161, 55). home(loan161, owned). job(loan161, employed).
income(loan162, 30). home(loan162, shared). job(loan162, retired).
income(loan163, 70). home(loan163, rented). job(loan163, retired).
income(loan164, 85). home(loan164, rented). job(loan164, employed). has_debts(loan164).
income(loan165, 60). home(loan165, shared). job(loan165, employed). has_debts(loan165).
income(loan166, 25). home(loan166, shared). job(loan166, student).
income(loan167, 95). home(loan167, owned). job(loan167, employed).
income(loan168, 65). home(loan168, owned). job(loan168, retired).
income(loan169, 65). home(loan169, owned). job(loan169, employed).
income(loan170, 85). home(loan170, shared). job(loan170, retired).
income(loan171, 80). home(loan171, rented). job(loan171, retired).
income(loan172, 20). home(loan172, rented). job(loan172, employed). has_debts(loan172).
income(loan173, 35). home(loan173, rented). job(loan173, employed).
income(loan174, 45). home(loan174, rented). job(loan174, retired).
income(loan175, 45). home(loan175, shared). job(loan175, student). has_debts(loan175).
income(loan176, 80). home(loan176, rented). job(loan176, employed). has_debts(loan176).
income(loan177, 60). home(loan177, rented). job(loan177, student).
income(loan178, 85). home(loan178, rented). job(loan178, employed).
income(loan179, 60). home(loan179, owned). job(loan179, retired).
income(loan180, 60). home(loan180, shared). job(loan180, employed).
income(loan181, 15). home(loan181, owned). job(loan181, employed).
income(loan182, 20). home(loan182, owned). job(loan182, employed).
income(loan183, 70). home(loan183, rented). job(loan183, employed).
income(loan184, 55). home(loan184, rented). job(loan184, student).
income(loan185, 30). home(loan185, rented). job(loan185, student). has_debts(loan185).
income(loan186, 90). home(loan186, rented). job(loan186, student). has_debts(loan186).
income(loan187, 20). home(loan187, shared). job(loan187, employed).
income(loan188, 50). home(loan188, owned). job(loan188, retired).
income(loan189, 35). home(loan189, rented). job(loan189, employed). has_debts(loan189).
income(loan190, 20). home(loan190, rented). job(loan190, retired).
income(loan191, 95). home(loan191, rented). job(loan191, student).
income(loan192, 40). home(loan192, owned). job(loan192, employed).
income(loan193, 80). home(loan193, rented). job(loan193, retired).
income(loan194, 85). home(loan194, rented). job(loan194, employed).
income(loan195, 20). home(loan195, rented). job(loan195, retired).
income(loan196, 55). home(loan196, owned). job(loan196, student).
income(loan197, 90). home(loan197, owned). job(loan197, student).
income(loan198, 55). home(loan198, owned). job(loan198, retired).
income(loan199, 95). home(loan199, rented). job(loan199, retired). has_debts(loan199).
income(loan200, 40). home(loan200, shared). job(loan200, retired).

pos(approved(loan1)).
neg(approved(loan2)).
pos(approved(loan3)).
neg(approved(loan4)).
neg(approved(loan5)).
neg(approved(loan6)).
pos(approved(loan7)).
neg(approved(loan8)).
neg(approved(loan9)).
pos(approved(loan10)).
pos(approved(loan11)).
neg(approved(loan12)).
neg(approved(loan13)).
neg(approved(loan14)).
pos(approved(loan15)).
neg(approved(loan16)).
pos(approved(loan17)).
pos(approved(loan18)).
pos(approved(loan19)).
pos(approved(loan20)).
pos(approved(loan21)).
pos(approved(loan22)).
neg(approved(loan23)).
pos(approved(loan24)).
pos(approved(loan25)).
neg(approved(loan26)).
pos(approved(loan27)).
neg(approved(loan28)).
neg(approved(loan29)).
neg(approved(loan30)).
neg(approved(loan31)).
neg(approved(loan32)).
pos(approved(loan33)).
pos(approved(loan34)).
neg(approved(loan35)).
neg(approved(loan36)).
neg(approved(loan37)).
neg(approved(loan38)).
neg(approved(loan39)).
neg(approved(loan40)).
neg(approved(loan41)).
neg(approved(loan42)).
pos(approved(loan43)).
pos(approved(loan44)).
neg(approved(loan45)).
pos(approved(loan46)).
pos(approved(loan47)).
neg(approved(loan48)).
pos(approved(loan49)).
neg(approved(loan50)).
neg(approved(loan51)).
neg(approved(loan52)).
neg(approved(loan53)).
neg(approved(loan54)).
neg(approved(loan55)).
neg(approved(loan56)).
pos(approved(loan57)).
neg(approved(loan58)).
pos(approved(loan59)).
pos(approved(loan60)).
neg(approved(loan61)).
neg(approved(loan62)).
neg(approved(loan63)).
pos(approved(loan64)).
neg(approved(loan65)).
pos(approved(loan66)).
pos(approved(loan67)).
neg(approved(loan68)).
pos(approved(loan69)).
neg(approved(loan70)).
neg(approved(loan71)).
pos(approved(loan72)).
pos(approved(loan73)).
pos(approved(loan74)).
pos(approved(loan75)).
neg(approved(loan76)).
pos(approved(loan77)).
neg(approved(loan78)).
neg(approved(loan79)).
pos(approved(loan80)).
neg(approved(loan81)).
pos(approved(loan82)).
pos(approved(loan83)).
neg(approved(loan84)).
pos(approved(loan85)).
pos(approved(loan86)).
neg(approved(loan87)).
neg(approved(loan88)).
pos(approved(loan89)).
pos(approved(loan90)).
pos(approved(loan91)).
pos(approved(loan92)).
pos(approved(loan93)).
neg(approved(loan94)).
pos(approved(loan95)).
neg(approved(loan96)).
pos(approved(loan97)).
neg(approved(loan98)).
neg(approved(loan99)).
pos(approved(loan100)).
pos(approved(loan101)).
pos(approved(loan102)).
neg(approved(loan103)).
neg(approved(loan104)).
neg(approved(loan105)).
pos(approved(loan106)).
neg(approved(loan107)).
pos(approved(loan108)).
pos(approved(loan109)).
pos(approved(loan110)).
pos(approved(loan111)).
neg(approved(loan112)).
pos(approved(loan113)).
pos(approved(loan114)).
pos(approved(loan115)).
pos(approved(loan116)).
neg(approved(loan117)).
pos(approved(loan118)).
pos(approved(loan119)).
pos(approved(loan120)).
neg(approved(loan121)).
pos(approved(loan122)).
pos(approved(loan123)).
pos(approved(loan124)).
pos(approved(loan125)).
neg(approved(loan126)).
neg(approved(loan127)).
neg(approved(loan128)).
pos(approved(loan129)).
neg(approved(loan130)).
pos(approved(loan131)).
pos(approved(loan132)).
neg(approved(loan133)).
pos(approved(loan134)).
neg(approved(loan135)).
pos(approved(loan136)).
neg(approved(loan137)).
neg(approved(loan138)).
neg(approved(loan139)).
pos(approved(loan140)).
pos(approved(loan141)).
pos(approved(loan142)).
pos(approved(loan143)).
neg(approved(loan144)).
neg(approved(loan145)).
pos(approved(loan146)).
pos(approved(loan147)).
neg(approved(loan148)).
pos(approved(loan149)).
neg(approved(loan150)).
neg(approved(loan151)).
neg(approved(loan152)).
neg(approved(loan153)).
neg(approved(loan154)).
pos(approved(loan155)).
pos(approved(loan156)).
neg(approved(loan157)).
neg(approved(loan158)).
pos(approved(loan159)).
pos(approved(loan160)).
pos(approved(loan161)).
neg(approved(loan162)).
pos(approved(loan163)).
pos(approved(loan164)).
neg(approved(loan165)).
neg(approved(loan166)).
pos(approved(loan167)).
pos(approved(loan168)).
pos(approved(loan169)).
pos(approved(loan170)).
pos(approved(loan171)).
neg(approved(loan172)).
pos(approved(loan173)).
neg(approved(loan174)).
neg(approved(loan175)).
neg(approved(loan176)).
pos(approved(loan177)).
pos(approved(loan178)).
pos(approved(loan179)).
pos(approved(loan180)).
pos(approved(loan181)).
pos(approved(loan182)).
pos(approved(loan183)).
pos(approved(loan184)).
neg(approved(loan185)).
pos(approved(loan186)).
neg(approved(loan187)).
pos(approved(loan188)).
pos(approved(loan189)).
neg(approved(loan190)).
pos(approved(loan191)).
pos(approved(loan192)).
pos(approved(loan193)).
pos(approved(loan194)).
neg(approved(loan195)).
pos(approved(loan196)).
pos(approved(loan197)).
pos(approved(loan198)).
neg(approved(loan199)).
neg(approved(loan200)).
