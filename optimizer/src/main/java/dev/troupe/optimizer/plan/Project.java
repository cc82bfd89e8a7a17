package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Computes columns from each row, and returns only those. */
public record Project(Plan input, List<Assignment> assignments) implements Plan {
    /** All columns of {@code input}, and those of {@code more} that are new; the input itself if none is. */
    public static Plan extend(Plan input, List<Assignment> more) {
        List<Assignment> added =
                more.stream().filter(assignment -> !assignment.isIdentity()).toList();
        if (added.isEmpty()) {
            return input;
        }
        return new Project(
                input,
                Stream.concat(input.output().stream().map(Assignment::identity), added.stream())
                        .toList());
    }

    /** The value of each column that is not merely passed on. */
    public Map<ColumnRef, Expression> definitions() {
        Map<ColumnRef, Expression> definitions = new HashMap<>();
        for (Assignment assignment : assignments) {
            if (!assignment.isIdentity()) {
                definitions.put(assignment.column(), assignment.value());
            }
        }
        return definitions;
    }

    @Override
    public List<ColumnRef> output() {
        return assignments.stream().map(Assignment::column).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Project(inputs.getFirst(), assignments);
    }
}
