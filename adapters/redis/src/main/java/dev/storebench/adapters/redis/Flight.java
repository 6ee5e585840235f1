package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * One pipeline on its way: a round trip to each server that its requests need. Several servers are
 * each waited for on a thread of their own, so that a silent one delays no other's answers. As
 * alone, a request is sent on only if it has not run.
 */
final class Flight {
  /**
   * A request's commands.
   *
   * @param redirection the latest, if there was one
   * @param hops how often it was redirected
   */
  private record Job(
      int place,
      boolean writes,
      List<CommandArguments> commands,
      @Nullable Redirection redirection,
      int hops) {
    boolean asks() {
      return redirection != null && redirection.asks();
    }
  }

  private record Redirection(HostAndPort server, boolean asks) {}

  private final Route route;
  private final Router router;
  private final Records records;
  private final Executor threads;
  private final Pipeline pipeline;
  private final long startNanos = System.nanoTime();
  private final Map<HostAndPort, List<Job>> unsent = new HashMap<>();

  /** For each job that another thread has, what the caller's thread is to do about its end. */
  private final BlockingQueue<Runnable> arrivals = new LinkedBlockingQueue<>();

  Flight(Route route, Records records, Executor threads, Pipeline pipeline) {
    this.route = route;
    this.records = records;
    this.threads = threads;
    this.pipeline = pipeline;
    router = route.router();
  }

  void run() throws StoreException {
    for (int place = 0; place < pipeline.size(); place++) {
      Request request = pipeline.request(place);
      queue(new Job(place, request.operation().writes(), records.commands(request), null, 0));
    }
    int away = 0;
    while (away > 0 || !unsent.isEmpty()) {
      List<Trip> trips = new ArrayList<>();
      boolean alone = away == 0 && unsent.size() == 1;
      unsent.forEach(
          (server, jobs) ->
              trips.add(new Trip(server, jobs, alone ? Runnable::run : arrivals::add)));
      unsent.clear();
      for (Trip trip : trips) {
        if (alone) {
          trip.run();
        } else {
          away += trip.jobs.size();
          threads.execute(trip);
        }
      }
      for (Runnable end = away > 0 ? awaitArrival() : null; end != null; end = arrivals.poll()) {
        away--;
        end.run();
      }
    }
  }

  private Runnable awaitArrival() throws StoreException {
    try {
      return arrivals.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.unknown("interrupted", "interrupted while waiting for an answer", e);
    }
  }

  private void queue(Job job) {
    try {
      HostAndPort server =
          job.redirection() != null
              ? job.redirection().server()
              : router.serverOf(job.commands().get(0), job.writes() ? null : route.spread());
      unsent.computeIfAbsent(server, unused -> new ArrayList<>()).add(job);
    } catch (StoreException e) {
      router.doubt();
      pipeline.failed(job.place(), e);
    }
  }

  /** A job in a cluster, and one that calls a script, has one command. */
  private void replied(Job job, HostAndPort server, Client client, List<Object> replies) {
    Object first = replies.get(0);
    if (first instanceof JedisRedirectionException moved && router.sharded()) {
      if (job.hops() == Router.MOST_REDIRECTIONS) {
        failed(job, server, Router.disagreement(moved));
        return;
      }
      router.doubt();
      Redirection to =
          new Redirection(Router.target(moved, server), moved instanceof JedisAskDataException);
      queue(new Job(job.place(), job.writes(), job.commands(), to, job.hops() + 1));
    } else if (first instanceof JedisNoScriptException
        && job.commands().get(0).getCommand() == Command.EVALSHA) {
      boolean updates = pipeline.request(job.place()).operation() == Operation.UPDATE;
      Script script = updates ? Script.UPDATE : Script.WRITE;
      List<CommandArguments> eval = List.of(script.withSource(job.commands().get(0)));
      queue(new Job(job.place(), true, eval, job.redirection(), job.hops()));
    } else {
      try {
        records.answer(pipeline, job.place(), client.accepted(replies).get(0));
      } catch (StoreException e) {
        failed(job, server, e);
      }
    }
  }

  private void failed(Job job, HostAndPort server, StoreException error) {
    if (router.leftQueue(error)) {
      queue(new Job(job.place(), job.writes(), job.commands(), null, job.hops()));
      return;
    }
    router.doubt();
    if (route.spread() != null && !job.writes()) {
      route.spread().readFailed(server, job.commands().get(0), error);
    }
    pipeline.failed(job.place(), error);
  }

  /** One round trip. It hands over an end for each job, and touches nothing else of the flight. */
  private final class Trip implements Runnable {
    private record Written(Job job, List<Object> replies) {}

    private final HostAndPort server;
    private final Client client;
    private final List<Job> jobs;
    private final Consumer<Runnable> ends;
    private final int replicas;

    /** Writes that ran, and wait for the one WAIT that follows all commands. */
    private final List<Written> unconfirmed = new ArrayList<>();

    private int jobsHeard;
    private int repliesUsed;

    Trip(HostAndPort server, List<Job> jobs, Consumer<Runnable> ends) {
      this.server = server;
      this.jobs = jobs;
      this.ends = ends;
      client = router.client(server);
      replicas = jobs.stream().anyMatch(Job::writes) ? route.replicas() : 0;
    }

    @Override
    public void run() {
      List<CommandArguments> commands = new ArrayList<>(jobs.size());
      for (Job job : jobs) {
        if (job.asks()) {
          commands.add(new CommandArguments(Command.ASKING));
        }
        commands.addAll(job.commands());
      }
      try {
        client.exchange(commands, replicas, startNanos, this::heard);
        unconfirmed.forEach(write -> end(write.job(), write.replies()));
      } catch (StoreException e) {
        unconfirmed.forEach(write -> ends.accept(() -> failed(write.job(), server, e)));
        jobs.subList(jobsHeard, jobs.size())
            .forEach(job -> ends.accept(() -> failed(job, server, e)));
      } catch (RuntimeException e) {
        // On the caller's thread, which would otherwise wait for ever.
        ends.accept(
            () -> {
              throw e;
            });
      }
    }

    private void heard(List<Object> soFar) {
      Job job = jobs.get(jobsHeard);
      int from = repliesUsed + (job.asks() ? 1 : 0);
      if (soFar.size() < from + job.commands().size()) {
        return;
      }
      List<Object> replies = new ArrayList<>(soFar.subList(from, soFar.size()));
      jobsHeard++;
      repliesUsed = soFar.size();
      if (replicas > 0 && job.writes() && Client.anyRan(replies)) {
        unconfirmed.add(new Written(job, replies));
      } else {
        end(job, replies);
      }
    }

    private void end(Job job, List<Object> replies) {
      ends.accept(() -> replied(job, server, client, replies));
    }
  }
}
