package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ResultJsonTest extends Scenes {
  @Test
  void theFileHasTheDocumentedKeys() throws IOException {
    JsonNode run = json(run("slo: 20ms", new MadeTrial(100, 5, down(2, 5)).fault(2)));
    JsonNode trial = run.at("/trials/0");

    assertThat(run.at("/format").intValue()).isEqualTo(1);
    assertThat(run.at("/status").textValue()).isEqualTo("complete");
    assertThat(run.at("/criteria/slo/p99").textValue()).isEqualTo("20ms");
    assertThat(run.at("/comparisons").isArray()).isTrue();
    assertThat(trial.fieldNames())
        .toIterable()
        .contains("model", "rate", "valid", "throughput", "okLatencyMs", "serviceTimeMs", "probe")
        .doesNotContain("timeline", "whole", "curve");
    assertThat(trial.at("/loop").textValue()).isEqualTo("open");
    assertThat(trial.at("/folder").textValue()).isEqualTo("trials/001-store");
    assertThat(trial.at("/requests").toString())
        .isEqualTo("{\"scheduled\":500,\"ok\":200,\"failed\":300,\"unknown\":0,\"notSent\":0}");
    assertThat(trial.at("/latencyMs").toString())
        .isEqualTo("{\"p50\":null,\"p90\":null,\"p99\":null,\"p999\":null,\"max\":null}");
    assertThat(trial.at("/fewSamples").toString()).isEqualTo("[\"p99\",\"p999\"]");
    assertThat(trial.at("/operations/read/requests/ok").intValue()).isEqualTo(100);
    assertThat(trial.at("/baseline/throughput").doubleValue()).isEqualTo(100);
    assertThat(trial.at("/faults/0/do").textValue()).isEqualTo("kill");
    assertThat(trial.at("/faults/0/atS").doubleValue()).isEqualTo(2);
    assertThat(trial.at("/faults/0/recovery").textValue()).isEqualTo("not-recovered");
    assertThat(trial.at("/faults/0/recoveryS").isNull()).isTrue();
  }

  @Test
  void aTrialWithNothingMeasuredHasOnlyFiniteNumbers() throws IOException {
    MadeTrial made =
        new MadeTrial(100, 5, HEALTHY)
            .fault(2)
            .killedAt(0)
            .event(new TrialEvent.ProbeVerified(0, 0, null, null, null, 0))
            .event(new TrialEvent.Ended(Status.FAILED, "port 1 refused"));
    JsonNode run = json(run("require: {p99: 1s, throughput: 1, recovery: 1s, lost: 0}", made));

    assertThat(run.toString()).doesNotContain("NaN", "Infinity");
    assertThat(run.at("/trials/0/valid").booleanValue()).isFalse();
    assertThat(run.at("/trials/0/cause").textValue()).isEqualTo("port 1 refused");
  }

  private JsonNode json(RunResult result) throws IOException {
    return new ObjectMapper().readTree(ResultJson.write(result, folder).toFile());
  }
}
