<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>misspelt</artifactId>
  <version>1</version>
  <build>
    <plugins>
      <plugin>
        <groupId>dev.storebench</groupId>
        <artifactId>storebench-maven-plugin</artifactId>
        <version>${plugin.version}</version>
        <configuration>
          <max-regression>10%</max-regression>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
