package dev.storebench.engine.trial;

import dev.storebench.engine.data.Stocking;
import java.util.function.Consumer;

/** Tells the parent how far the loading is. */
record Told(Consumer<News> news) implements Stocking.Listener {
  @Override
  public void loading(long total) {
    news.accept(new News.PhaseBegan(Phase.LOADING, total));
  }

  @Override
  public void checking(long total) {
    news.accept(new News.PhaseBegan(Phase.VERIFYING, total));
  }

  @Override
  public void settling() {
    news.accept(new News.PhaseBegan(Phase.SETTLING, 0));
  }

  @Override
  public void advanced(long done) {
    news.accept(new News.Advanced(done, ""));
  }

  @Override
  public void note(String line) {
    news.accept(new News.Noted(line));
  }
}
