# JitPack's defaults, Java 8 and an old Maven, cannot build the libraries.
jdk:
  - openjdk17
before_install:
  - sdk install maven 3.9.9
install:
  - mvn -B install -Dquick -Dmaven.test.skip -pl ecs-fidelity,ecs-history -am
