package dev.storebench.results.report;

import dev.storebench.results.model.RunResult;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.WriterOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** report.html: one page that carries its styles, scripts and data, and asks for nothing else. */
final class HtmlReport {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

  /** Tables and lists stop here, so that the page does not grow with every trial. */
  static final int MOST_ROWS = 400;

  /** A table with more rows starts folded. */
  static final int MOST_UNFOLDED = 12;

  private HtmlReport() {}

  static void write(RunResult run, Writer out) {
    Class<?> home = HtmlReport.class;
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, home.getClassLoader(), home.getPackageName())
        .render("page.jte", run, new WriterOutput(out));
  }

  static String styles() {
    return resource(UPLOT + "dist/uPlot.min.css") + resource("report.css");
  }

  /** The chart library, under the licence notice that must go with each copy, and our charts. */
  static String scripts() {
    return "/*\n"
        + resource(UPLOT + "LICENSE")
        + "\n*/\n"
        + resource(UPLOT + "dist/uPlot.iife.min.js")
        + resource("plots.js")
        + resource("charts.js");
  }

  private static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
