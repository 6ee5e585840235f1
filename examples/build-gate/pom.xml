<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>build-gate</artifactId>
  <version>1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>
    Fails the build when a store misses a requirement or has slowed. Record the baseline once, with
    mvn storebench:run -Dstorebench.suite=src/test/storebench/reads.yaml -Dstorebench.as-baseline
    and then run mvn verify.
  </description>

  <properties>
    <storebench.version>0.1.0-SNAPSHOT</storebench.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.storebench</groupId>
        <artifactId>storebench-maven-plugin</artifactId>
        <version>${storebench.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
        <dependencies>
          <!-- The version that the application ships, in place of storebench's. -->
          <dependency>
            <groupId>org.xerial</groupId>
            <artifactId>sqlite-jdbc</artifactId>
            <version>3.50.3.0</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
