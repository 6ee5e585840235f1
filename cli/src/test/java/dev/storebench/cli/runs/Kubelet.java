package dev.storebench.cli.runs;

import dev.storebench.cli.runs.LogServer.Running;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Plays the kubelets of two nodes. It runs each pod's command as a process, with folders in place
 * of its volumes, and a kubeconfig in place of its account's token. It enforces no limit.
 */
final class Kubelet implements AutoCloseable {
  /** Any other cannot be pulled. */
  static final String IMAGE = "storebench.invalid/storebench:test";

  private static final String LAUNCHER = Path.of("../storebench").toAbsolutePath().toString();

  private final KubernetesClient admin;
  private final ControlPlane plane;
  private final Path folder;
  private final Map<String, Running> containers = new ConcurrentHashMap<>();
  private final Map<String, Pod> started = new ConcurrentHashMap<>();
  private final Map<String, ContainerState> reported = new HashMap<>();
  private final LogServer logs;
  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();

  Kubelet(KubernetesClient admin, ControlPlane plane, Path folder) throws Exception {
    this.admin = admin;
    this.plane = plane;
    this.folder = folder;
    logs = new LogServer(folder, containers);
    List.of("node-1", "node-2").forEach(this::register);
    loop.scheduleWithFixedDelay(this::tend, 0, 200, TimeUnit.MILLISECONDS);
  }

  /** Every pod whose name starts so that was ever started. */
  List<Pod> started(String prefix) {
    return started.values().stream()
        .filter(pod -> pod.getMetadata().getName().startsWith(prefix))
        .toList();
  }

  Running container(Pod pod) {
    return containers.get(pod.getMetadata().getName());
  }

  @Override
  public void close() throws InterruptedException {
    loop.shutdownNow();
    loop.awaitTermination(10, TimeUnit.SECONDS);
    containers.values().forEach(each -> each.process().destroyForcibly().onExit().join());
    logs.close();
  }

  private void register(String node) {
    Map<String, Quantity> room =
        Map.of(
            "cpu", new Quantity("16"), "memory", new Quantity("64Gi"), "pods", new Quantity("100"));
    admin
        .resource(
            new NodeBuilder()
                .withNewMetadata()
                .withName(node)
                .addToLabels("kubernetes.io/hostname", node)
                .addToLabels("pool", "load")
                .endMetadata()
                .withNewStatus()
                .withCapacity(room)
                .withAllocatable(room)
                .addNewAddress("127.0.0.1", "InternalIP")
                .withNewDaemonEndpoints()
                .withNewKubeletEndpoint(logs.port())
                .endDaemonEndpoints()
                .endStatus()
                .build())
        .create();
  }

  private void tend() {
    try {
      for (Pod pod : admin.pods().inAnyNamespace().list().getItems()) {
        if (pod.getSpec().getNodeName() != null) {
          tend(pod);
        }
      }
    } catch (KubernetesClientException | IOException e) {
      // Mostly a pod that has changed since the list. The next round takes it up.
      System.err.println("kubelet: " + e.getMessage());
    }
  }

  private void tend(Pod pod) throws IOException {
    Running container = container(pod);
    boolean deleted = pod.getMetadata().getDeletionTimestamp() != null;
    ContainerStateBuilder state = new ContainerStateBuilder();
    if (container != null && container.process().isAlive()) {
      report(pod, "Running", state.withNewRunning().endRunning());
      if (deleted) {
        container.process().destroy();
      }
    } else if (container != null || deleted) {
      if (container != null) {
        int code = container.process().exitValue();
        report(
            pod,
            code == 0 ? "Succeeded" : "Failed",
            state.withNewTerminated().withExitCode(code).endTerminated());
      }
      if (deleted) {
        admin.resource(pod).withGracePeriod(0).delete();
      }
    } else if (pod.getSpec().getContainers().get(0).getImage().equals(IMAGE)) {
      start(pod);
    } else {
      String message =
          "Back-off pulling image \"" + pod.getSpec().getContainers().get(0).getImage() + "\"";
      report(pod, "Pending", state.withNewWaiting(message, "ImagePullBackOff"));
    }
  }

  private void report(Pod pod, String phase, ContainerStateBuilder built) {
    ContainerState state = built.build();
    if (state.equals(reported.get(pod.getMetadata().getName()))) {
      return;
    }
    boolean ready = phase.equals("Running");
    Pod told =
        new PodBuilder(pod)
            .editStatus()
            .withPhase(phase)
            .withConditions(List.of())
            .addNewCondition()
            .withType("Ready")
            .withStatus(ready ? "True" : "False")
            .endCondition()
            .withContainerStatuses(List.of())
            .addNewContainerStatus()
            .withName(pod.getSpec().getContainers().get(0).getName())
            .withReady(ready)
            .withState(state)
            .endContainerStatus()
            .endStatus()
            .build();
    admin.resource(told).updateStatus();
    reported.put(pod.getMetadata().getName(), state);
  }

  private void start(Pod pod) throws IOException {
    Container spec = pod.getSpec().getContainers().get(0);
    Path root = Files.createDirectories(folder.resolve("p" + started.size()));
    Map<String, String> mounts = new HashMap<>();
    for (Volume volume : pod.getSpec().getVolumes()) {
      Path place = Files.createDirectories(root.resolve(volume.getName()));
      if (volume.getSecret() != null && !fill(place, pod, volume.getSecret().getSecretName())) {
        return;
      }
      spec.getVolumeMounts().stream()
          .filter(mount -> mount.getName().equals(volume.getName()))
          .forEach(mount -> mounts.put(mount.getMountPath(), place.toString()));
    }
    List<String> command = new ArrayList<>();
    Stream.concat(spec.getCommand().stream(), spec.getArgs().stream())
        .forEach(
            word ->
                command.add(
                    word.equals("storebench") ? LAUNCHER : mounts.getOrDefault(word, word)));
    Path log = root.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(Path.of(mounts.getOrDefault(spec.getWorkingDir(), root.toString())).toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(List.of("PATH", "JAVA_HOME"));
    environment.put("JAVA_TOOL_OPTIONS", Launched.toolOptions());
    environment.putAll(plane.environmentOf(account(pod)));
    for (EnvVar variable : spec.getEnv()) {
      String value = Optional.ofNullable(variable.getValue()).orElseGet(() -> field(pod, variable));
      environment.put(variable.getName(), mounts.getOrDefault(value, value));
    }
    containers.put(pod.getMetadata().getName(), new Running(builder.start(), log));
    started.put(pod.getMetadata().getName(), pod);
  }

  /** False while the Secret is not there. */
  private boolean fill(Path volume, Pod pod, String name) throws IOException {
    Secret secret =
        admin.secrets().inNamespace(pod.getMetadata().getNamespace()).withName(name).get();
    if (secret == null) {
      return false;
    }
    for (Map.Entry<String, String> file : secret.getData().entrySet()) {
      Files.write(volume.resolve(file.getKey()), Base64.getDecoder().decode(file.getValue()));
    }
    return true;
  }

  private static String account(Pod pod) {
    return Boolean.FALSE.equals(pod.getSpec().getAutomountServiceAccountToken())
        ? "no-token"
        : "system:serviceaccount:%s:%s"
            .formatted(pod.getMetadata().getNamespace(), pod.getSpec().getServiceAccountName());
  }

  /** Only such as {@code metadata.labels['name']}, which is how a Job hands out its index. */
  private static String field(Pod pod, EnvVar variable) {
    String[] path = variable.getValueFrom().getFieldRef().getFieldPath().split("'");
    return (path[0].contains("labels")
            ? pod.getMetadata().getLabels()
            : pod.getMetadata().getAnnotations())
        .get(path[1]);
  }
}
