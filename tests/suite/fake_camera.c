/* Stands in for Video4Linux when preloaded, so that the real capture code can be tested.
 *
 * The working folder's "dev" replaces /dev: video0 is a metadata node, video1 is the camera, and
 * "name" is what both are called. Every frame is the file "frame". No real device is reachable.
 * FAKE_FORMAT is a fourcc, FAKE_STRIDE the bytes in a row, and
 * FAKE_FAULT one of the names tested below. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { BUFFERS = 4, SPACING = 4 << 20, FRAMES_BEFORE_FAULT = 25 };

/* Only the middle mode is a sensible choice, and only it has the frame's size. */
static const struct { unsigned width, height, fps; } MODES[] = {{320, 180, 1}, {640, 480, 30}, {3840, 2160, 2}};
static unsigned mode, frames;
/* Whether the format and the rate have been set, or are as another program left them. */
static int has_format, has_rate;
static int metadata = -1, camera = -1;

static int has_fault(const char *name) {
    const char *fault = getenv("FAKE_FAULT");
    return fault && !strcmp(fault, name);
}

static int fail(int code) {
    errno = code;
    return -1;
}

static unsigned fourcc(void) {
    const char *name = getenv("FAKE_FORMAT");
    return v4l2_fourcc(name[0], name[1], name[2], name[3]);
}

static struct v4l2_fract interval_of(unsigned index) {
    if (has_fault("29.97")) return (struct v4l2_fract){1001, 1000 * MODES[index].fps};
    return (struct v4l2_fract){1, MODES[index].fps};
}

static unsigned frame_length(void) {
    struct stat frame;
    return stat("frame", &frame) ? 0 : frame.st_size;
}

static int open_device(const char *number) {
    if (has_fault("absent") || (strcmp(number, "0") && strcmp(number, "1"))) return fail(ENOENT);
    if (has_fault("forbidden")) return fail(EACCES);
    int fd = memfd_create("camera", 0);
    if (ftruncate(fd, BUFFERS * SPACING)) return -1;
    metadata = *number == '0' ? fd : -1;
    camera = *number == '1' ? fd : -1;
    return fd;
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int permissions = va_arg(rest, int);
    va_end(rest);
    if (!strncmp(path, "/dev/video", 10)) return open_device(path + 10);
    return openat(AT_FDCWD, strstr(path, "/video4linux/") ? "dev/name" : path, flags, permissions);
}

int open(const char *path, int flags, ...) __attribute__((alias("open64")));

DIR *opendir(const char *path) {
    DIR *(*real)(const char *) = dlsym(RTLD_NEXT, "opendir");
    return real(strcmp(path, "/dev") ? path : has_fault("absent") ? "." : "dev");
}

/* A slow camera moves the clock on by a fifth of a second for each frame. */
int clock_gettime(clockid_t clock, struct timespec *now) {
    int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock, now);
    long nanoseconds = now->tv_nsec + (has_fault("slow") ? frames * 200000000L : 0);
    *now = (struct timespec){now->tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    return result;
}

static int dequeue(struct v4l2_buffer *buffer) {
    /* The frame rate, without which it would take a whole core. */
    usleep(20000);
    if (++frames > FRAMES_BEFORE_FAULT && has_fault("stalled")) for (;;) pause();
    int is_corrupt = (frames == 1 && has_fault("one-corrupt")) || has_fault("all-corrupt");
    buffer->index = frames % BUFFERS;
    buffer->bytesused = frame_length();
    char *memory = mmap(NULL, SPACING, PROT_WRITE, MAP_SHARED, camera, buffer->index * SPACING);
    int file = openat(AT_FDCWD, "frame", O_RDONLY);
    ssize_t length = read(file, memory, SPACING);
    if (is_corrupt && length > 0) memset(memory, 0x55, length);
    close(file);
    return munmap(memory, SPACING);
}

static int control(unsigned request, void *argument) {
    if (frames > FRAMES_BEFORE_FAULT && has_fault("unplugged")) return fail(ENODEV);
    if (frames > FRAMES_BEFORE_FAULT && has_fault("io-error")) return fail(EIO);
    if (has_fault("busy") && (request == VIDIOC_S_FMT || request == VIDIOC_REQBUFS)) return fail(EBUSY);
    switch (request) {
    case VIDIOC_ENUM_FMT: {
        struct v4l2_fmtdesc *format = argument;
        format->pixelformat = fourcc();
        return format->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_ENUM_FRAMESIZES: {
        struct v4l2_frmsizeenum *size = argument;
        if (size->index > 2) return fail(EINVAL);
        size->type = V4L2_FRMSIZE_TYPE_DISCRETE;
        size->discrete = (struct v4l2_frmsize_discrete){MODES[size->index].width, MODES[size->index].height};
        return 0;
    }
    case VIDIOC_ENUM_FRAMEINTERVALS: {
        struct v4l2_frmivalenum *interval = argument;
        interval->type = V4L2_FRMIVAL_TYPE_DISCRETE;
        for (int i = 0; i < 3; i++)
            if (MODES[i].width == interval->width) interval->discrete = interval_of(i);
        return interval->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_S_FMT:
    case VIDIOC_G_FMT: {
        struct v4l2_pix_format *format = &((struct v4l2_format *)argument)->fmt.pix;
        for (int i = 0; i < 3 && request == VIDIOC_S_FMT; i++)
            if (MODES[i].width == format->width) mode = i;
        *format = (struct v4l2_pix_format){.width = MODES[mode].width, .height = MODES[mode].height, .pixelformat = fourcc(), .field = V4L2_FIELD_NONE};
        format->bytesperline = atoi(getenv("FAKE_STRIDE"));
        has_format |= request == VIDIOC_S_FMT;
        if (has_fault("left-in-h264") && !has_format) format->pixelformat = V4L2_PIX_FMT_H264;
        return 0;
    }
    case VIDIOC_S_PARM:
    case VIDIOC_G_PARM:
        has_rate |= request == VIDIOC_S_PARM;
        ((struct v4l2_streamparm *)argument)->parm.capture.timeperframe =
            has_fault("left-at-7.5") && !has_rate ? (struct v4l2_fract){2, 15} : interval_of(mode);
        return 0;
    case VIDIOC_QUERYBUF: {
        struct v4l2_buffer *buffer = argument;
        buffer->length = frame_length();
        buffer->m.offset = buffer->index * SPACING;
        return 0;
    }
    case VIDIOC_DQBUF:
        return dequeue(argument);
    default:
        return 0;
    }
}

/* The v4l crate makes its ioctls through syscall(). */
long syscall(long number, ...) {
    va_list rest;
    long a[6];
    va_start(rest, number);
    for (int i = 0; i < 6; i++) a[i] = va_arg(rest, long);
    va_end(rest);
    if (number == SYS_ioctl && (int)a[0] == metadata) return fail(EINVAL);
    if (number == SYS_ioctl && (int)a[0] == camera) return control(a[1], (void *)a[2]);
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return real(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}
