package dev.storebench.adapters.api;

/** A store's setting that cannot work. It is shown with the file and line of its key. */
public final class SettingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String key;

  /**
   * Refuses one setting.
   *
   * @param key the store's key in the suite, such as {@code durability} or {@code server}
   * @param message the cause and what to write, with no secret in it
   */
  public SettingException(String key, String message) {
    super(message);
    this.key = key;
  }

  public String key() {
    return key;
  }
}
