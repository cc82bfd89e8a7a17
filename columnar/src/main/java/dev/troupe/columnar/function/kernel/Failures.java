package dev.troupe.columnar.function.kernel;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;

/** Words the errors that rows cause. */
final class Failures {
    private static final int LONGEST_QUOTE = 300;

    private Failures() {}

    static ErrorCode overflowCode(Expression site) {
        if (site.type() instanceof DecimalType) {
            return ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;
        }
        if (site instanceof Cast) {
            return ErrorCode.CAST_OVERFLOW;
        }
        return site.type().isNumeric() || site.type() instanceof IntervalType
                ? ErrorCode.ARITHMETIC_OVERFLOW
                : ErrorCode.DATETIME_OVERFLOW;
    }

    static TroupeException of(ErrorCode code, Expression site, String complaint) {
        String text = ExpressionText.of(site);
        String quote = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        String problem = quote + " " + complaint + ".";
        return switch (site) {
            case Call call -> new TroupeException(code, problem, call.origin());
            case Cast cast ->
                new TroupeException(code, problem + " Use TRY_CAST to get NULL for such values.", cast.origin());
            default -> new TroupeException(code, problem);
        };
    }
}
