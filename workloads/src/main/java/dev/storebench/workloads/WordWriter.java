package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.Weights;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;

/**
 * Spells a record's key as a made-up word. Its first letter is drawn as often as it starts English
 * words. Vowels and consonants then take turns, and count the record's number, so no two records
 * share a word, and low numbers have short ones.
 */
final class WordWriter {
  private static final String VOWELS = "aeiou";
  private static final String CONSONANTS = "bcdfghjklmnpqrstvwxyz";
  private static final Weights FIRST_LETTERS = firstLetters();

  /** Sets these draws apart from all others that follow from a record's number. */
  private static final long SEED = 0x776f7264L;

  private static final int LEAST_LETTERS = 3;
  private static final int MOST_LETTERS = 21;

  private WordWriter() {}

  static void write(long recordNumber, Bytes into) {
    byte[] word = into.resize(MOST_LETTERS);
    word[0] = (byte) ('a' + FIRST_LETTERS.choose(SplitMix.draw(SEED, recordNumber)));
    boolean vowel = VOWELS.indexOf(word[0]) < 0;
    int length = 1;
    for (long rest = recordNumber; rest > 0 || length < LEAST_LETTERS; vowel = !vowel) {
      String letters = vowel ? VOWELS : CONSONANTS;
      word[length++] = (byte) letters.charAt((int) (rest % letters.length()));
      rest /= letters.length();
    }
    into.set(word, 0, length);
  }

  private static Weights firstLetters() {
    Properties counts = new Properties();
    try (InputStream in =
        Objects.requireNonNull(WordWriter.class.getResourceAsStream("first-letters.properties"))) {
      counts.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Weights(
        IntStream.rangeClosed('a', 'z')
            .mapToDouble(
                letter -> Double.parseDouble(counts.getProperty(Character.toString(letter))))
            .toArray());
  }
}
