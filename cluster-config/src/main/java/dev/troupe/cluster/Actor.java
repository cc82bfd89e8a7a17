package dev.troupe.cluster;

import akka.actor.Cancellable;
import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.ExtensibleBehavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.Signal;
import akka.actor.typed.TypedActorContext;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An actor whose state is its fields and whose protocol is a sealed interface, handled by one exhaustive switch. */
public abstract class Actor<C> extends ExtensibleBehavior<C> {
    protected final ActorContext<C> context;
    /** Unlike the context, other threads may use this. */
    protected final ActorRef<C> self;

    private @Nullable Cancellable reminder;
    private boolean stopping;

    protected Actor(ActorContext<C> context) {
        this.context = context;
        this.self = context.getSelf();
    }

    protected abstract void on(C message);

    /** Called once, however the actor has ended. */
    protected void stopped() {}

    /** Ends the actor after the present message. */
    protected final void stop() {
        stopping = true;
    }

    /** Sends this actor {@code tick} whenever it is time to repeat unanswered requests, unless that is already on. */
    protected final void startRepeating(C tick) {
        if (reminder == null) {
            Duration interval = context.getSystem().settings().config().getDuration("troupe.internal.repeat-after");
            reminder = context.getSystem()
                    .scheduler()
                    .scheduleWithFixedDelay(interval, interval, () -> self.tell(tick), context.getExecutionContext());
        }
    }

    protected final void stopRepeating() {
        if (reminder != null) {
            reminder.cancel();
            reminder = null;
        }
    }

    @Override
    public final Behavior<C> receive(TypedActorContext<C> unused, C message) {
        on(message);
        return stopping ? Behaviors.stopped() : Behaviors.same();
    }

    @Override
    public final Behavior<C> receiveSignal(TypedActorContext<C> unused, Signal signal) {
        if (signal instanceof PostStop) {
            stopRepeating();
            stopped();
        }
        return Behaviors.same();
    }
}
