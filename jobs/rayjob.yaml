# A sweep of a billion games a variant, on a Ray cluster that exists only while it runs. Needs KubeRay 1.6 or later.
#
# Build the Dockerfile, push the image where your nodes can pull it, and name it below. Then:
#
#   kubectl apply -f jobs/rayjob.yaml
#   kubectl wait rayjob/oial-sweep --for=jsonpath='{.status.jobDeploymentStatus}'=Running --timeout=15m
#   kubectl logs --follow --tail=-1 --selector=oial-job=oial-sweep --container=ray-job-submitter
#
# The store is on a volume that outlives the job. For S3 or an MLflow server, put AWS_* or MLFLOW_* variables in a
# secret named oial-environment.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: oial-results
spec:
  accessModes: [ReadWriteOnce] # Only the head writes.
  resources:
    requests:
      storage: 5Gi
---
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: oial-sweep
spec:
  entrypoint: oial run sweep=habits games=1e9 store=/results/oial-results cluster.address=auto cluster.timeout=1800
  submissionMode: SidecarMode # KubeRay then sees at once that a head has died, and tries again.
  preRunningDeadlineSeconds: 900 # For the head to start. cluster.timeout bounds the wait for a worker.
  backoffLimit: 3 # If the head is lost, a new cluster goes on from the store.
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 300
  rayClusterSpec:
    rayVersion: 2.61.0
    authOptions:
      mode: token
    enableInTreeAutoscaling: true
    headGroupSpec:
      serviceType: ClusterIP
      rayStartParams:
        num-cpus: "0" # The head's cores are left to the driver.
        object-store-memory: "100000000"
      template:
        metadata:
          labels:
            oial-job: oial-sweep
        spec:
          securityContext: &pod-security
            runAsNonRoot: true
            runAsUser: 1000
            fsGroup: 1000
          containers:
            - name: head
              image: &image registry.example.com/oial-dist:latest
              securityContext: &container-security
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              envFrom:
                - secretRef:
                    name: oial-environment
                    optional: true
              # KubeRay 1.7 gives up for good on a dashboard that is silent for 300 s. This ends such a head sooner.
              livenessProbe:
                httpGet: {path: /api/gcs_healthz, port: 8265}
                initialDelaySeconds: 60
                periodSeconds: 10
                timeoutSeconds: 10
                failureThreshold: 12
              resources:
                requests: {cpu: "2", memory: 6Gi}
                limits: {memory: 6Gi}
              volumeMounts:
                - name: results
                  mountPath: /results
          volumes:
            - name: results
              persistentVolumeClaim:
                claimName: oial-results
    workerGroupSpecs:
      - groupName: players # These may be pre-emptible: add your cloud's node selector and toleration.
        replicas: 0 # The job counts as running only once all these do. The autoscaler adds the workers.
        minReplicas: 0
        maxReplicas: 16
        rayStartParams:
          object-store-memory: "100000000"
        template:
          spec:
            securityContext: *pod-security
            containers:
              - name: worker
                image: *image
                securityContext: *container-security
                resources:
                  requests: {cpu: "8", memory: 8Gi}
                  limits: {cpu: "8", memory: 8Gi}
