<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>mvstore</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>
  <artifactId>mvstore-crash</artifactId>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.storebench</groupId>
        <artifactId>storebench-maven-plugin</artifactId>
        <version>${storebench.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
        <dependencies>
          <!-- A plugin cannot depend on the module that uses it, so the adapter has its own. -->
          <dependency>
            <groupId>com.example</groupId>
            <artifactId>mvstore-adapter</artifactId>
            <version>${project.version}</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
