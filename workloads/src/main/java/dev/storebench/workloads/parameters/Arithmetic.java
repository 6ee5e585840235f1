package dev.storebench.workloads.parameters;

import dev.storebench.config.InputException;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers combined from left to right.
 *
 * @param where the declaration, for an error that only a request's values can show
 */
record Arithmetic(Operator operator, List<Operand> operands, Type type, String where)
    implements Kind {
  /** Whole numbers give a whole number, rounded down. */
  enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER;

    private long apply(long left, long right) {
      return switch (this) {
        case ADD -> Math.addExact(left, right);
        case SUBTRACT -> Math.subtractExact(left, right);
        case MULTIPLY -> Math.multiplyExact(left, right);
        case DIVIDE -> right == -1 ? Math.negateExact(left) : Math.floorDiv(left, right);
        case REMAINDER -> Math.floorMod(left, right);
      };
    }

    /** In decimal, so that 3 times 19.99 is 59.97. */
    private BigDecimal apply(BigDecimal left, BigDecimal right) {
      return switch (this) {
        case ADD -> left.add(right);
        case SUBTRACT -> left.subtract(right);
        case MULTIPLY -> left.multiply(right);
        case DIVIDE -> left.divide(right, MathContext.DECIMAL128);
        case REMAINDER -> left.subtract(left.divide(right, 0, RoundingMode.FLOOR).multiply(right));
      };
    }
  }

  /** A reference, or else a constant. */
  record Operand(@Nullable Reference reference, Number constant) implements Serializable {
    private Type type() {
      if (reference != null) {
        return reference.type();
      }
      return constant instanceof Long ? Type.INTEGER : Type.DECIMAL;
    }

    private boolean isZero() {
      return reference == null && constant.doubleValue() == 0;
    }

    private @Nullable Object value(RequestDraw request) {
      return reference == null ? constant : request.value(reference);
    }
  }

  static Arithmetic read(Declaration declared, Operator operator) {
    Value head = declared.head();
    if (head.items().size() < 2) {
      throw head.error(
          "%s takes two or more parameters or numbers. Write, say, %s: [id, 10]"
              .formatted(head.key(), head.key()));
    }
    List<Operand> operands = new ArrayList<>();
    for (Value item : head.items()) {
      Operand operand = operand(item, declared);
      boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
      if (divides && !operands.isEmpty() && operand.isZero()) {
        throw item.invalid("nothing can be divided by 0");
      }
      operands.add(operand);
    }
    List<Type> types = operands.stream().map(Operand::type).toList();
    Type type =
        Stream.of(Type.DECIMAL, Type.UNKNOWN)
            .filter(types::contains)
            .findFirst()
            .orElse(Type.INTEGER);
    return new Arithmetic(operator, List.copyOf(operands), type, declared.where());
  }

  private static Operand operand(Value item, Declaration declared) {
    String text = item.text();
    if (!Pattern.compile("[-+.\\d]").matcher(text).lookingAt()) {
      return new Operand(declared.input(item, Type.INTEGER, Type.DECIMAL), 0L);
    }
    if (text.matches("[-+]?0\\d+")) {
      throw item.invalid("a comma parts the operands. Write thousands without one");
    }
    if (text.contains(".")) {
      return new Operand(null, item.parse(Units::number));
    }
    return new Operand(null, Numbers.Whole.signed(item));
  }

  @Override
  public Map<String, Type> parts() {
    return Map.of(WHOLE, type);
  }

  @Override
  public boolean isUnique() {
    List<Reference> references =
        operands.stream().map(Operand::reference).filter(Objects::nonNull).toList();
    return type == Type.INTEGER
        && references.size() == 1
        && references.get(0).isUnique()
        && switch (operator) {
          case ADD, SUBTRACT -> true;
          case MULTIPLY -> operands.stream().noneMatch(Operand::isZero);
          case DIVIDE, REMAINDER -> false;
        };
  }

  @Override
  public Generator generator(Setting setting) {
    return (bits, request) -> {
      Object result = operands.get(0).value(request);
      for (int i = 1; i < operands.size() && result != null; i++) {
        Object next = operands.get(i).value(request);
        result = next == null ? null : combine(result, next);
      }
      return result;
    };
  }

  private Object combine(Object left, Object right) {
    try {
      if (type != Type.DECIMAL && left instanceof Long first && right instanceof Long second) {
        return operator.apply(first, second);
      }
      return operator.apply(decimal(left), decimal(right)).doubleValue();
    } catch (ArithmeticException | NumberFormatException e) {
      throw new InputException(
          "%s has no result for %s and %s. Keep its operands numbers, divisors away from 0, and results within 64 bits."
              .formatted(where, left, right));
    }
  }

  private static BigDecimal decimal(Object number) {
    return new BigDecimal(number.toString());
  }
}
