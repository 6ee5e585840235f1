<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.storebench</groupId>
    <artifactId>storebench-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>storebench-examples</artifactId>
  <packaging>pom</packaging>
  <name>storebench examples</name>
  <description>
    Holds the examples to this project's checks, and runs a suite once the plugin is built. The
    examples are projects of their own, not modules.
  </description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <profiles>
    <profile>
      <id>run</id>
      <activation>
        <property>
          <name>storebench.suite</name>
        </property>
      </activation>
      <properties>
        <storebench.out-under>runs</storebench.out-under>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>dev.storebench</groupId>
            <artifactId>storebench-maven-plugin</artifactId>
            <version>${project.version}</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <directory>${session.executionRootDirectory}</directory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <configuration>
              <java>
                <includes>
                  <include>**/src/*/java/**/*.java</include>
                </includes>
              </java>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <configuration>
              <sourceDirectories combine.self="override">
                <directory>${project.basedir}</directory>
              </sourceDirectories>
              <includes>**/src/*/java/**/*.java</includes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
