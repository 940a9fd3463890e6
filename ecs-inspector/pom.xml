<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.offstage</groupId>
    <artifactId>offstage</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ecs-inspector</artifactId>
  <name>Offstage Inspector</name>
  <description>A web page that shows a game's past, and says why.</description>

  <properties>
    <module.name>dev.offstage.inspector</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>ecs-history</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>ecs-fidelity</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <!-- The page's libraries: plots, and Preact with its templates. The class Assets names these versions too. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.mvnpm</groupId>
      <artifactId>htm</artifactId>
      <version>3.1.1</version>
      <scope>runtime</scope>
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
