package dev.troupe.optimizer.analyze;

import dev.troupe.Origin;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Values of a {@code CHAR(n)} column end in spaces. Where one is compared with string literals or other such columns,
 * all are padded to the longest, so that {@code code = 'a'} finds the stored {@code 'a '}.
 */
final class CharPadding {
    private static final Set<String> COMPARISONS = Set.of("=", "!=", "<", "<=", ">", ">=", "<=>", "in", "between");

    private CharPadding() {}

    static List<Expression> pad(String function, List<Expression> operands, Analysis analysis, Origin origin) {
        ColumnFacts facts = analysis.facts();
        if (!hasChar(operands, facts) || !COMPARISONS.contains(function)) {
            return operands;
        }
        if (function.equals("in") && facts.charLength(operands.getFirst()) < 0) {
            return operands;
        }
        List<Expression> folded = operands.stream().map(CharPadding::foldString).toList();
        int[] lengths =
                folded.stream().mapToInt(operand -> length(operand, facts)).toArray();
        if (Arrays.stream(lengths).anyMatch(length -> length < 0)) {
            return operands;
        }
        int longest = Arrays.stream(lengths).max().orElseThrow();
        return IntStream.range(0, lengths.length)
                .mapToObj(i -> append(folded.get(i), longest - lengths[i], analysis, origin))
                .toList();
    }

    private static boolean hasChar(List<Expression> operands, ColumnFacts facts) {
        for (Expression operand : operands) {
            if (facts.charLength(operand) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static Expression foldString(Expression operand) {
        boolean constant = operand.columns().isEmpty() && operand.isDeterministic() && !operand.canFail();
        return constant && operand.type() == Primitive.STRING ? Evaluator.fold(operand) : operand;
    }

    /** The operand's length in characters, or -1 if that is not fixed. */
    private static int length(Expression operand, ColumnFacts facts) {
        return switch (operand) {
            case Literal literal when literal.isNull() -> 0;
            case Literal(Bytes text, DataType type)
            when type == Primitive.STRING -> (int) text.toString().codePoints().count();
            default -> facts.charLength(operand);
        };
    }

    private static Expression append(Expression operand, int spaces, Analysis analysis, Origin origin) {
        if (spaces == 0) {
            return operand;
        }
        return switch (operand) {
            case Literal(Bytes text, DataType type) -> new Literal(Bytes.of(text + " ".repeat(spaces)), type);
            case Literal _ -> operand;
            default ->
                analysis.call(
                        "concat",
                        List.of(operand, new Literal(Bytes.of(" ".repeat(spaces)), Primitive.STRING)),
                        origin);
        };
    }
}
