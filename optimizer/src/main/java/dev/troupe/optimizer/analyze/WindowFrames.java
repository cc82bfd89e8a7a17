package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Frame;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Over;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and binds the frame of one window. */
record WindowFrames(Over over, Windows.Use use, Binder binder, Analysis analysis, Origin origin) {
    Frame frame() {
        Over.Extent extent = over.frameOrDefault();
        if (extent.start().equals(Over.Boundary.LAST) || extent.end().equals(Over.Boundary.FIRST)) {
            throw backwards();
        }
        if (extent.range()
                && over.orderBy().isEmpty()
                && !(extent.start().equals(Over.Boundary.FIRST) && extent.end().equals(Over.Boundary.LAST))) {
            throw invalid("A RANGE frame needs a window with ORDER BY.");
        }
        Literal start = offset(extent.start());
        Literal end = offset(extent.end());
        Frame frame = new Frame(edge(extent.start(), start, extent.range()), edge(extent.end(), end, extent.range()));
        if (start != null
                && end != null
                && Evaluator.fold(analysis.call(">", List.of(start, end), origin))
                        .equals(Literal.TRUE)) {
            throw backwards();
        }
        return frame;
    }

    /** How far a boundary is after the current row, if it has an offset. */
    private @Nullable Literal offset(Over.Boundary boundary) {
        Expr written = boundary.offset();
        if (written == null) {
            return null;
        }
        Literal offset = binder.constant(written);
        if (offset.isNull() || !(offset.type().isNumeric() || offset.type() instanceof IntervalType)) {
            throw invalid("The offset of a frame must be a number or an interval.");
        }
        return boundary.side() == Over.Side.PRECEDING
                ? Evaluator.fold(analysis.call("negative", List.of(offset), origin))
                : offset;
    }

    private Frame.Edge edge(Over.Boundary boundary, @Nullable Literal offset, boolean range) {
        if (offset == null) {
            if (boundary.side() != Over.Side.CURRENT) {
                return Frame.Simple.UNBOUNDED;
            }
            return range ? Frame.Simple.PEERS : new Frame.Offset(0);
        }
        if (range) {
            return value(offset);
        }
        if (offset.type().isIntegral() && offset.value() instanceof Long rows && rows == rows.intValue()) {
            return new Frame.Offset(rows);
        }
        throw invalid("The offset of a ROWS frame must be an INT.");
    }

    private Frame.Edge value(Literal offset) {
        if (over.orderBy().size() != 1) {
            throw invalid("A RANGE frame with an offset needs exactly one sort key.");
        }
        Expression key = use.firstKey();
        DataType type = key.type();
        Expression step;
        if (type.isNumeric() && offset.type().isNumeric()) {
            // Wide enough that a frame may reach past the largest value of the key's own type.
            type = type.isIntegral() ? Primitive.BIGINT : type;
            step = analysis.cast(
                    offset, type instanceof DecimalType && offset.type().isIntegral() ? offset.type() : type, origin);
        } else if (type == Primitive.DATE && offset.type().isIntegral()) {
            step = analysis.cast(offset, Primitive.INT, origin);
        } else if (offset.type() instanceof IntervalType && !type.isNumeric() && type != Primitive.STRING) {
            step = offset;
        } else {
            throw mismatch(key, offset);
        }
        Expression limit = analysis.call(
                over.orderBy().getFirst().ascending() ? "+" : "-",
                List.of(analysis.cast(key, type, origin), step),
                origin);
        if (type == Primitive.DATE && limit.type() != Primitive.DATE) {
            throw mismatch(key, offset);
        }
        DataType common = Analysis.commonType(List.of(key, limit), "a RANGE frame", origin);
        return new Frame.Value(analysis.cast(key, common, origin), analysis.cast(limit, common, origin));
    }

    private TroupeException mismatch(Expression key, Literal offset) {
        return new TroupeException(
                ErrorCode.DATATYPE_MISMATCH,
                "A RANGE frame over %s cannot have an offset of %s."
                        .formatted(key.type().sql(), offset.type().sql()),
                origin);
    }

    private TroupeException backwards() {
        return invalid("The frame starts after its end.");
    }

    private TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_QUERY, problem, origin);
    }
}
