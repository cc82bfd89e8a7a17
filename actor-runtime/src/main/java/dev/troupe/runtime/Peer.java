package dev.troupe.runtime;

import dev.troupe.shuffle.BlockServer;

import akka.actor.Address;
import akka.actor.typed.ActorRef;

/** A node, as a driver addresses it. */
record Peer(Address address, ActorRef<Worker.Command> worker, ActorRef<BlockServer.Request> blocks) {}
