%! task
pos(umbrella(rain,walk,am)). pos(umbrella(rain,walk,pm)). pos(umbrella(rain,bus,pm)). pos(umbrella(cloud,walk,am)).
pos(umbrella(cloud,walk,pm)). pos(umbrella(rain,bus,am)).
neg(umbrella(cloud,car,pm)). neg(umbrella(sun,walk,pm)). neg(umbrella(sun,car,am)). neg(umbrella(sun,bus,pm)).
neg(umbrella(cloud,car,am)). neg(umbrella(rain,car,pm)). neg(umbrella(cloud,bus,am)). neg(umbrella(sun,walk,am)).
neg(umbrella(cloud,bus,pm)). neg(umbrella(sun,car,pm)).
%! answer
umbrella(rain, walk, _).
umbrella(rain, bus, _).
umbrella(cloud, walk, _).
%! unseen facts
%! unseen examples
neg(umbrella(sun,bus,am)). neg(umbrella(rain,car,am)). neg(umbrella(sun,bus,pm)). neg(umbrella(cloud,bus,am)).
neg(umbrella(sun,car,am)). neg(umbrella(sun,walk,am)). neg(umbrella(cloud,car,am)). neg(umbrella(cloud,car,pm)).
neg(umbrella(sun,walk,pm)). neg(umbrella(cloud,bus,pm)). neg(umbrella(sun,car,pm)). neg(umbrella(rain,car,pm)).
pos(umbrella(rain,bus,pm)). pos(umbrella(rain,walk,pm)). pos(umbrella(cloud,walk,am)). pos(umbrella(rain,walk,am)).
pos(umbrella(rain,bus,am)). pos(umbrella(cloud,walk,pm)).
