package dev.storebench.results.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A real Chromium, without a network of its own. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  /** Both programs are named, so that Selenium does not go looking for its own. */
  Browser(Path chromium, Path chromedriver) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--hide-scrollbars",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.toFile()).build(),
            options);
  }

  static Optional<Path> onPath(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  ChromeDriver driver() {
    return driver;
  }

  /** The scheme is "light" or "dark". */
  void open(Path file, int width, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    driver.get(file.toUri().toString());
  }

  /** Since the last call: all that was logged, and each request for anything but a report. */
  List<String> complaints() {
    List<String> complaints = new ArrayList<>();
    driver
        .manage()
        .logs()
        .get(LogType.BROWSER)
        .forEach(entry -> complaints.add(entry.getMessage()));
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode event = read(entry.getMessage()).get("message");
      String url = event.at("/params/request/url").asText();
      if (event.get("method").asText().equals("Network.requestWillBeSent")
          && !url.matches("data:.*|file:.*/report\\.html")) {
        complaints.add("Requested " + url);
      }
    }
    return complaints;
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Of the elements that a reader can see. */
  List<String> texts(String selector) {
    JsonNode all =
        evaluate(
            "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.innerText)",
            selector);
    return all.valueStream().map(text -> text.asText().replaceAll("\\s+", " ").strip()).toList();
  }

  JsonNode evaluate(String expression, Object... arguments) {
    return read(
        (String) driver.executeScript("return JSON.stringify(" + expression + ")", arguments));
  }

  void screenshot(Path file) throws IOException {
    Map<String, Object> clip =
        Map.of(
            "x",
            0,
            "y",
            0,
            "scale",
            1,
            "width",
            evaluate("innerWidth").asInt(),
            "height",
            Math.min(6_000, evaluate("document.documentElement.scrollHeight").asInt()));
    save(
        file,
        "Page.captureScreenshot",
        Map.of("clip", clip, "captureBeyondViewport", true, "optimizeForSpeed", true));
  }

  /** Saves a PDF, and leaves the page as it is on paper. */
  void print(Path file) throws IOException {
    save(file, "Page.printToPDF", Map.of());
    driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
    driver.executeAsyncScript("requestAnimationFrame(arguments[0])");
  }

  @Override
  public void close() {
    driver.quit();
  }

  private void save(Path file, String command, Map<String, Object> parameters) throws IOException {
    Files.write(
        file,
        Base64.getDecoder()
            .decode((String) driver.executeCdpCommand(command, parameters).get("data")));
  }

  private static JsonNode read(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
