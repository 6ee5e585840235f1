package dev.storebench.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.engine.tally.Ending;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExchangeTest {
  private static final Layout LAYOUT = new Layout(List.of("a", "b"), Set.of(Operation.READ));

  /** An answer is written as records, each a key and the numbers of its fields. */
  @ParameterizedTest
  @CsvSource({
    "READ, k5:01, false, OK, ''",
    "READ, '', false, FAILED, missing-record",
    "READ, '', true, OK, miss",
    "READ, k5:0, false, FAILED, missing-field",
    "READ, k5:00, false, FAILED, missing-field",
    "READ, k5:1, true, OK, miss",
    "READ, k6:01, false, FAILED, wrong-answer",
    "READ, k6:01, true, FAILED, wrong-answer",
    "READ, k5:01 k6:01, false, FAILED, wrong-answer",
    "SCAN, k5:01 k6:01 k7:10, false, OK, ''",
    "SCAN, k5:01 k7:01 k6:01, false, FAILED, wrong-answer",
    "SCAN, k5:01 k5:01, false, FAILED, wrong-answer",
    "SCAN, k4:01 k5:01, false, FAILED, wrong-answer",
    "SCAN, k5:01 k6:01 k7:01 k8:01, false, FAILED, wrong-answer",
    "SCAN, k5:01 k6:0, false, FAILED, missing-field",
    "SCAN, k6:01, false, FAILED, missing-record",
    "SCAN, k6:01, true, OK, ''",
    "SCAN, '', true, OK, miss",
    "READ_MODIFY_WRITE, k5:01, false, OK, ''",
    "READ_MODIFY_WRITE, '', false, FAILED, missing-record",
  })
  void answersAreJudged(
      Operation operation, String answer, boolean missesExpected, String outcome, String error) {
    Request request = new Request(LAYOUT);
    request.setOperation(operation);
    request.key().set("k5");
    request.setLimit(3);
    Ending ending = new Exchange(answering(answer), 2, missesExpected).perform(request, 0);
    assertThat(ending.outcome()).hasToString(outcome);
    assertThat(ending.errorClass()).isEqualTo(error);
  }

  @ParameterizedTest
  @CsvSource({
    "k, k5:01 k6:01, true, ''",
    "k5, k5:01 k6:01, true, ''",
    "j, k5:01 k6:01, true, missing-record",
    "k4, k5:01, true, missing-record",
    "k, '', true, missing-record",
    "k, k6:01 k5:01, true, wrong-answer",
    "k, k5:0, true, missing-field",
    "k, k5:01 k6:01, false, missing-record",
  })
  void aScanFromAPrefixMustStartWithAKeyThatHasIt(
      String from, String answer, boolean scansFromPrefix, String error) {
    Request request = new Request(LAYOUT);
    request.setOperation(Operation.SCAN);
    request.key().set(from);
    request.setLimit(3);

    Exchange exchange = new Exchange(answering(answer), 2, false, scansFromPrefix);

    assertThat(exchange.perform(request, 0).errorClass()).isEqualTo(error);
  }

  /**
   * The range is from 10 to 20, for at most 3 items and at least 2. An item is a time and an id.
   */
  @ParameterizedTest
  @CsvSource({
    "10:0 10:1 19:0, ''",
    "10:5 11:0, ''",
    "10:0, missing-item",
    "'', missing-item",
    "9:0 10:0, wrong-answer",
    "10:0 20:0, wrong-answer",
    "11:0 10:0, wrong-answer",
    "10:1 10:0, wrong-answer",
    "10:1 10:1, wrong-answer",
    "10:0 11:0 12:0 13:0, wrong-answer",
  })
  void rangesAreJudged(String answer, String error) {
    Request request = new Request(LAYOUT);
    request.setOperation(Operation.RANGE);
    request.setTimeMillis(10);
    request.setUntilMillis(20);
    request.setLimit(3);
    assertThat(new Exchange(answering(answer), 2, true).perform(request, 2).errorClass())
        .isEqualTo(error);
  }

  @ParameterizedTest
  @CsvSource({
    "k5:01 k7:01 k2:01, ''",
    "k4:01 k5:01, ''",
    "'', missing-record",
    "k5:01 k2:0, missing-field",
    "k5:01 k7:01 k2:01 k9:01, wrong-answer",
  })
  void aScanInHashOrderIsJudgedByItsCountAndFields(String answer, String error) {
    Request request = new Request(LAYOUT);
    request.setOperation(Operation.SCAN);
    request.key().set("k5");
    request.setLimit(3);
    assertThat(new Exchange(answering(answer, false), 2, false).perform(request, 0).errorClass())
        .isEqualTo(error);
  }

  private static Store answering(String answer) {
    return answering(answer, true);
  }

  private static Store answering(String answer, boolean scansInKeyOrder) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (store, method, arguments) -> {
              if (method.getName().equals("scansInKeyOrder")) {
                return scansInKeyOrder;
              }
              if (arguments.length == 2 && !answer.isEmpty()) {
                reply(answer, (Reply) arguments[1]);
              }
              return true;
            });
  }

  private static void reply(String answer, Reply reply) {
    for (String record : answer.split(" ")) {
      if (!record.startsWith("k")) {
        String[] item = record.split(":");
        reply.item(Long.parseLong(item[0]), Long.parseLong(item[1]), new byte[1], 0, 1);
        continue;
      }
      reply.record(record.getBytes(StandardCharsets.UTF_8), 0, 2);
      record.substring(3).chars().forEach(field -> reply.field(field - '0', new byte[1]));
    }
  }
}
