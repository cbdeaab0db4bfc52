provider "aws" {
  region = "us-east-1"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "main" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.${count.index}.0/24"
  availability_zone = ["us-east-1a", "us-east-1b"][count.index]
}

resource "aws_network_acl" "main" {
  vpc_id     = aws_vpc.main.id
  subnet_ids = []

  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "tcp"
    cidr_block = "10.0.0.0/8"
    from_port  = 22
    to_port    = 22
  }

  ingress {
    rule_no    = 210
    action     = "allow"
    protocol   = "-1"
    cidr_block = "10.0.0.0/16"
    from_port  = 0
    to_port    = 0
  }
}

resource "aws_instance" "main" {
  ami           = "ami-1e749f67"
  instance_type = "t4g.micro"
  subnet_id     = aws_subnet.main[0].id
}

resource "aws_instance" "pinned" {
  ami           = "ami-1e749f67"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.main[0].id
  key_name      = ""
  monitoring    = true

}

resource "aws_lb_target_group" "tcp" {
  name                 = "tcp"
  port                 = 22
  protocol             = "TCP"
  vpc_id               = aws_vpc.main.id
  deregistration_delay = 30
}

resource "aws_iam_role" "main" {
  name = "main"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })

  inline_policy {
    name   = "read"
    policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:Get*"], Resource = "*" }] })
  }

  inline_policy {
    name   = "write"
    policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:Delete*"], Resource = "*" }] })
  }
}

resource "aws_cloudwatch_event_rule" "main" {
  name          = "main"
  event_pattern = "{ \"source\": [\"aws.ec2\"] }"
}

resource "aws_acm_certificate" "wide" {
  domain_name               = "example.com"
  subject_alternative_names = ["*.example.com"]
  validation_method         = "DNS"
}

resource "aws_lb" "network" {
  name               = "network"
  load_balancer_type = "network"
  subnets            = aws_subnet.main[*].id
}

resource "aws_lb_listener" "network" {
  load_balancer_arn = aws_lb.network.arn
  port              = 22
  protocol          = "TCP"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.tcp.arn
  }
}

resource "aws_lambda_function" "main" {
  function_name = "main"
  role          = aws_iam_role.main.arn
  runtime       = "python3.12"
  handler       = "main.handle"
  s3_bucket     = "code"
  s3_key        = "main.zip"

  environment {
    variables = { MODE = "blue" }
  }
}

resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = aws_iam_role.main.arn

  vpc_config {
    subnet_ids = aws_subnet.main[*].id
  }
}

resource "aws_eks_node_group" "main" {
  cluster_name  = aws_eks_cluster.main.name
  node_role_arn = aws_iam_role.main.arn
  subnet_ids    = aws_subnet.main[*].id

  scaling_config {
    min_size     = 1
    max_size     = 2
    desired_size = 1
  }
}

resource "aws_ecs_service" "main" {
  name            = "main"
  task_definition = "app:1"
  desired_count   = 2

  network_configuration {
    subnets = aws_subnet.main[*].id
  }
}

resource "aws_sqs_queue" "ordered" {
  name       = "ordered.fifo"
  fifo_queue = true
}

resource "aws_route53_record" "alias" {
  zone_id = "Z1"
  name    = "App.example.com."
  type    = "A"

  alias {
    name                   = aws_lb.network.dns_name
    zone_id                = aws_lb.network.zone_id
    evaluate_target_health = true
  }
}

resource "aws_vpc_endpoint" "s3" {
  vpc_id       = aws_vpc.main.id
  service_name = "com.amazonaws.us-east-1.s3"
}

resource "aws_security_group_rule" "everything" {
  type              = "ingress"
  security_group_id = aws_vpc.main.default_security_group_id
  protocol          = "-1"
  from_port         = -1
  to_port           = -1
  cidr_blocks       = ["10.0.0.0/8"]
}
