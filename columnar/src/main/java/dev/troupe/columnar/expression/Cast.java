package dev.troupe.columnar.expression;

import dev.troupe.Origin;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.types.DataType;
import java.time.ZoneId;
import java.util.List;

/**
 * A conversion. A value that does not fit is an error, or with {@code lenient} NULL.
 *
 * @param zone the session's time zone if either type is {@code TIMESTAMP}, and otherwise UTC
 */
public record Cast(Expression value, DataType type, boolean lenient, ZoneId zone, Origin origin) implements Expression {
    @Override
    public List<Expression> children() {
        return List.of(value);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Cast(children.getFirst(), type, lenient, zone, origin);
    }

    @Override
    public boolean canFail() {
        return value.canFail() || !(lenient || Coercion.alwaysFits(value.type(), type));
    }
}
