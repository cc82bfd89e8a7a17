package dev.troupe.runtime.code;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.cluster.Actor;
import dev.troupe.cluster.Message;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Hands one class loader's jars to other nodes, a chunk at a time. They keep their loader for as long as it lives. */
public final class CodeServer extends Actor<CodeServer.Command> {
    public sealed interface Command {}

    /** Answered by a {@link Chunk}. Whoever has no answer asks again. */
    public record Read(Artifact jar, long offset, ActorRef<Chunk> replyTo) implements Command, Message {}

    /** Empty if the jar cannot be read. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Chunk(byte[] bytes) implements Message {}

    record Stop() implements Command {}

    /** It must leave some room in Akka's frame. */
    private static final int CHUNK_BYTES = 192 << 10;

    private final ArtifactStore store;

    private CodeServer(ActorContext<Command> context, ArtifactStore store) {
        super(context);
        this.store = store;
    }

    static Behavior<Command> create(ArtifactStore store) {
        return Behaviors.setup(context -> new CodeServer(context, store));
    }

    @Override
    protected void on(Command command) {
        switch (command) {
            case Read read -> read.replyTo().tell(new Chunk(read(read.jar(), read.offset())));
            case Stop() -> stop();
        }
    }

    private byte[] read(Artifact jar, long offset) {
        Path path = store.hold(jar);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            byte[] bytes = new byte[Math.clamp(jar.size() - offset, 0, CHUNK_BYTES)];
            file.seek(offset);
            file.readFully(bytes);
            return bytes;
        } catch (IOException e) {
            context.getLog().warn("{} cannot be read", path, e);
            return new byte[0];
        } finally {
            store.release(jar);
        }
    }
}
