<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.offstage</groupId>
    <artifactId>offstage</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>demo-kinematic</artifactId>
  <description>A factory of machines that fling resources from room to room.</description>

  <properties>
    <module.name>dev.offstage.kinematic</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>ecs-fidelity</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>ecs-history</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.22.4</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>
</project>
