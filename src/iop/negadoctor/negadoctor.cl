#include "negadoctor.h"
