package dev.troupe.optimizer.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.types.Primitive;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanValidatorTest {
    private final Ids ids = new Ids();
    private final ColumnRef outer = ids.column("outer", Primitive.BOOLEAN);
    private final ColumnRef inner = ids.column("inner", Primitive.BOOLEAN);
    private final Plan left = Rows.none(List.of(outer));
    private final Plan correlated = new Filter(Rows.none(List.of(inner)), outer);

    @Test
    void onlyADependentJoinLetsItsRightInputReadTheLeft() {
        assertThat(problems(new DependentJoin(JoinKind.Simple.INNER, left, correlated, Literal.TRUE)))
                .isEmpty();
        assertThat(problems(new Join(JoinKind.Simple.INNER, left, correlated, Literal.TRUE)))
                .containsExactly("Filter lacks the columns {0}");
    }

    @Test
    void aColumnIsDefinedOnce() {
        assertThat(problems(new Join(JoinKind.Simple.SEMI, left, left, Literal.TRUE)))
                .singleElement()
                .asString()
                .endsWith("again");
    }

    @Test
    void aValueHasTheTypeOfItsColumn() {
        Plan plan = new Project(left, List.of(new Assignment(ids.column("number", Primitive.INT), outer)));
        assertThat(problems(plan)).singleElement().asString().startsWith("Project fills");
    }

    @Test
    void aShareIsReadOnlyInItsBody() {
        SharedRead read = new SharedRead(0, List.of(inner));
        assertThat(problems(new Share(0, left, List.of(outer), read))).isEmpty();
        assertThat(problems(new Share(0, read, List.of(inner), left)))
                .containsExactly("SharedRead has no share above it");
    }

    private static List<String> problems(Plan plan) {
        return PlanValidator.problems(plan, plan.output());
    }
}
