<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.offstage</groupId>
    <artifactId>offstage</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ecs-fidelity</artifactId>
  <name>Offstage Fidelity</name>
  <description>Rooms that run without physics or rendering, with the same outcome.</description>

  <properties>
    <module.name>dev.offstage.fidelity</module.name>
    <tests.forks>2</tests.forks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>ecs-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.joml</groupId>
      <artifactId>joml</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-api</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>ecs-history</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
