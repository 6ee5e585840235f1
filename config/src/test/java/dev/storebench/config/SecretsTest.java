package dev.storebench.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://me:hunter2@db:6379/0          | redis://me:***@db:6379/0
          redis://:hunter2@db                   | redis://:***@db
          redis://hunter2@db                    | redis://***@db
          redis://me:a@b/c#d?e@db               | redis://me:***@db
          jdbc:x://db/a?PASSWORD=b;c&ssl=true   | jdbc:x://db/a?PASSWORD=***&ssl=true
          jdbc:x://db/a?ssl=1&sslpassword=b     | jdbc:x://db/a?ssl=1&sslpassword=***
          no answer from redis://u:p@db in 1 s  | no answer from redis://u:***@db in 1 s
          postgres://me@db/a                    | postgres://me@db/a
          mongodb+srv://me@db/a                 | mongodb+srv://me@db/a
          jdbc:x://h:1,i:2/db?user=me@srv&a=b   | jdbc:x://h:1,i:2/db?user=me@srv&a=b
          x://me:1234@db?a=b                    | x://me:***@db?a=b
          x://db/?authMechanismProperties=A:b   | x://db/?authMechanismProperties=***
          redis://db:6379/0                     | redis://db:6379/0
          """)
  void urlsLoseTheirPasswordsAndNothingElse(String text, String masked) {
    assertThat(Secrets.maskUrls(text)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(strings = {"://a:", "://a:1?b="})
  void aPasswordIsFoundAfterAMegabyteOfUrlsWithoutOne(String part) {
    String others = part.repeat((1 << 20) / part.length());
    assertThat(Secrets.maskUrls(others + " x://u:p@db")).isEqualTo(others + " x://u:***@db");
  }

  @Test
  void aUrlsPasswordIsHiddenEncodedOrNot() {
    Secrets secrets = new Secrets(List.of(), List.of("redis://me:p%40ss+1%@db"));
    assertThat(secrets.mask("tried p@ss+1% and p%40ss+1%")).isEqualTo("tried *** and ***");
  }

  @ParameterizedTest
  @CsvSource({"x://me:%s@db/a", "redis://%s@db", "jdbc:x://db/a?password=%s&b=c"})
  void aPasswordWithASpaceIsHiddenWhole(String form) {
    String url = form.formatted("correct horse");
    assertThat(Secrets.maskUrl(url)).isEqualTo(form.formatted("***"));
    assertThat(new Secrets(List.of(), List.of(url)).mask("at " + url + " now"))
        .isEqualTo("at " + form.formatted("***") + " now");
  }

  @Test
  void aShortPasswordLeavesOtherWordsAndNumbersWhole() {
    assertThat(new Secrets(List.of("1"), List.of()).mask("128MB at 127.0.0.1, 1.5 s, AUTH 1."))
        .isEqualTo("128MB at 127.0.0.1, 1.5 s, AUTH ***.");
  }

  @Test
  void aPasswordThatHoldsAnotherIsHiddenWhole() {
    Secrets secrets = new Secrets(List.of("", "tiger", "tiger-lily"), List.of());
    assertThat(secrets.mask("AUTH tiger-lily failed")).isEqualTo("AUTH *** failed");
  }

  @Test
  void secretSettingsAreKnownByName() {
    assertThat(List.of("requirepass", "masterauth", "Password", "api_token"))
        .allMatch(Secrets::isSecretKey);
    assertThat(List.of("hz", "user", "authSource")).noneMatch(Secrets::isSecretKey);
  }
}
